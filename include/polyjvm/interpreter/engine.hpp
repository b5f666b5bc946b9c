// The one seam between the policies and the core: all that depends on a policy stands behind this interface.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "polyjvm/dispatch/policy.hpp"
#include "polyjvm/interpreter/frame.hpp"
#include "polyjvm/support/function_ref.hpp"

namespace polyjvm::interpreter {

/// One op, or a run of them that is fused.
struct op_description {
  static constexpr std::size_t longest_run = 3;
  std::array<op_key, longest_run> parts;
  std::uint8_t length;
  std::uint16_t size;
};

/// A dispatch policy and a loop, compiled together; see `policy_engine`. A site is a `call` followed by the policy's
/// `site_data`.
class engine {
 public:
  engine(const engine&) = delete;
  engine& operator=(const engine&) = delete;
  virtual ~engine() = default;

  virtual std::span<const op_description> ops() const = 0;
  virtual std::vector<handler_word> handlers() const = 0;
  /// Runs from `self.pc` and `self.frame` until the op `leave`.
  virtual void run(thread& self) = 0;

  virtual void link(const java_class& type) = 0;
  /// Tells the policy of all these linked classes, and then destroys their data.
  virtual void unload(std::span<java_class* const> types) = 0;
  virtual void prepare(call& site) = 0;
  virtual void forget(call& site) = 0;
  virtual const method* select(const call& site, const java_class& receiver) = 0;
  virtual dispatch::policy::prediction predict(const call& site) = 0;

  // For observers; see `dispatch/report.hpp`.
  using step_sink = function_ref<void(std::string_view counter, function_ref<std::string()> detail)>;
  virtual const method* select_observed(const call& site, const java_class& receiver, step_sink sink) = 0;
  virtual dispatch::table_listings list_tables(const java_class& linked) const = 0;
  virtual std::size_t table_bytes(const java_class& linked) const = 0;
  virtual std::size_t shared_bytes() const = 0;

  const std::size_t class_data_size;
  const std::size_t site_size;
  const bool binds_known_receivers;

 protected:
  engine(std::size_t class_data_size, std::size_t site_size, bool binds_known_receivers)
      : class_data_size(class_data_size), site_size(site_size), binds_known_receivers(binds_known_receivers) {}
};

}  // namespace polyjvm::interpreter
