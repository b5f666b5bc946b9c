// What a dispatch policy is: the way from a receiver's class and a call site to the method that runs.
#pragma once

#include <concepts>
#include <type_traits>

#include "polyjvm/dispatch/report.hpp"

namespace polyjvm::dispatch {

/// Derive from this and add one member,
///
///     const method* select(const java_class& receiver, class_data&, site_data&, const call& site);
///
/// which must answer as `target_of(receiver, site)` does. `site` is a `virtual_call` or an `interface_call`, or
/// derives from one, so a template can tell the instructions apart at no cost, and `report` its steps. Many threads
/// select at once, at the same site too. Everything else is optional, and does nothing by default. A policy's own
/// members are its data for each VM.
struct policy {
  using category = policy;

  /// Data for each class and interface.
  struct class_data {};
  /// Data for each call site, inside the calling op. It starts value-initialised and is never destroyed.
  struct site_data {};

  /// Runs once for each class, after its supertypes and before it has an instance. `super` is null for Object.
  /// The VM never runs `link`, `prepare`, `forget`, `unload` or `predict` on two threads at once.
  void link(const java_class& /*type*/, auto& /*data*/, const auto* /*super*/) {}

  /// Runs once for each site before its first call, with the data of `site.referenced`.
  void prepare(auto& /*data*/, const call& /*site*/, const auto& /*referenced*/) {}

  /// Runs for every site when classes are unloaded, while all threads stand still. A site must then drop each class
  /// whose `is_marked` is false.
  void forget(auto& /*data*/, const call& /*site*/) {}

  /// Runs for each linked class that is unloaded, before its data is destroyed.
  void unload(const java_class& /*type*/, auto& /*data*/) {}

  /// Appends the tables of a linked class.
  void list_tables(const java_class& /*type*/, const auto& /*data*/, table_listings& /*tables*/) const {}

  /// The memory that a class's data owns, not counting `sizeof(class_data)`.
  std::size_t table_bytes(const auto& /*data*/) const { return 0; }

  /// The memory of the tables that all classes share.
  std::size_t shared_bytes() const { return 0; }

  /// Whether the optimiser may bind a call without `select` when it knows the receiver's very class.
  static constexpr bool binds_known_receivers = false;

  /// A target that the optimiser may bind and inline.
  struct prediction {
    const method* target = nullptr;
    /// The target holds for this class, which the inlined code checks. If null, it holds for all linked classes, and
    /// the interpreter undoes the binding when a later class selects another method.
    const java_class* receiver = nullptr;
  };

  /// Asked for the sites of hot methods. Without an answer, every call goes through `select`.
  prediction predict(const auto& /*data*/, const call& /*site*/) { return {}; }
};

template <class Policy, class Call>
concept has_select = requires(Policy& self, const java_class& receiver, typename Policy::class_data& table,
                              typename Policy::site_data& data, const Call& site) {
  { self.select(receiver, table, data, site) } -> std::convertible_to<const method*>;
};

template <class Policy>
concept dispatch_policy =
    std::derived_from<Policy, policy> && has_select<Policy, virtual_call> && has_select<Policy, interface_call> &&
    std::is_trivially_destructible_v<typename Policy::site_data> && (alignof(typename Policy::site_data) <= 8) &&
    (alignof(typename Policy::class_data) <= alignof(java_class));

}  // namespace polyjvm::dispatch
