// A VM, assembled from policies.
#pragma once

#include <boost/hana/count_if.hpp>
#include <boost/hana/find_if.hpp>
#include <boost/hana/optional.hpp>
#include <boost/hana/tuple.hpp>
#include <boost/hana/type.hpp>

#include "polyjvm/dispatch/devirtualize.hpp"
#include "polyjvm/dispatch/itable.hpp"
#include "polyjvm/embed/any_vm.hpp"
#include "polyjvm/interpreter/policy_engine.hpp"
#include "polyjvm/loop/fastest.hpp"
#include "polyjvm/runtime/observer.hpp"

#ifndef POLYJVM_SEPARATE_CORE
#include "polyjvm/core.hpp"
#endif

namespace polyjvm {

namespace detail {

template <class Policy, class Category>
concept in_category = std::same_as<typename Policy::category, Category>;

/// A class, so that the assertion fails once for a stranger and not once for each category.
template <class Policy>
struct known_policy {
  static_assert(in_category<Policy, dispatch::policy> || in_category<Policy, loop::policy> ||
                    in_category<Policy, observe::policy>,
                "polyjvm: not a policy: derive it from dispatch::policy, loop::policy or observe::policy");
};

/// The one of `Policies` that is in the same category as `Default`, or else `Default`.
template <class Default, class... Policies>
constexpr auto pick_policy() {
  namespace hana = boost::hana;
  (static_cast<void>(sizeof(known_policy<Policies>)), ...);
  constexpr auto is_rival = []<class Policy>(hana::basic_type<Policy>) {
    return hana::bool_c<in_category<Policy, typename Default::category>>;
  };
  static_assert(hana::count_if(hana::tuple_t<Policies...>, is_rival).value <= 1,
                "polyjvm: a VM takes at most one policy of each category");
  return hana::find_if(hana::tuple_t<Policies...>, is_rival).value_or(hana::type_c<Default>);
}

template <class Default, class... Policies>
using picked_policy = typename decltype(pick_policy<Default, Policies...>())::type;

/// Says what a broken policy lacks, which the failure of a concept would bury.
template <class Dispatch, class Loop>
constexpr bool check_policies() {
  static_assert(dispatch::has_select<Dispatch, virtual_call> && dispatch::has_select<Dispatch, interface_call>,
                "polyjvm: a dispatch policy needs the member "
                "const method* select(const java_class&, class_data&, site_data&, const call&)");
  static_assert(std::is_trivially_destructible_v<typename Dispatch::site_data>,
                "polyjvm: a dispatch policy's site_data is never destroyed, so it must be trivially destructible");
  static_assert(alignof(typename Dispatch::site_data) <= 8 && alignof(typename Dispatch::class_data) <= 16,
                "polyjvm: a dispatch policy's site_data may be aligned to at most 8 bytes, and its class_data to 16");
  static_assert(std::is_default_constructible_v<Dispatch>, "polyjvm: a dispatch policy needs a default constructor");
  static_assert(loop::loop_policy<Loop>, "polyjvm: a loop policy must satisfy loop::loop_policy");
  return dispatch::dispatch_policy<Dispatch> && std::is_default_constructible_v<Dispatch> && loop::loop_policy<Loop>;
}

}  // namespace detail

/// Policies come in any order; one that is left out gets the fastest default. Any number of VMs can live in one
/// process.
template <class... Policies>
class vm : public any_vm {
 public:
  using dispatch_type = detail::picked_policy<dispatch::devirtualize<dispatch::itable>, Policies...>;
  using loop_type = detail::picked_policy<loop::fastest, Policies...>;
  using observer_type = detail::picked_policy<observe::none, Policies...>;

  /// This VM with some of its policies replaced.
  template <class... Changes>
  using with = vm<detail::picked_policy<dispatch_type, Changes...>, detail::picked_policy<loop_type, Changes...>,
                  detail::picked_policy<observer_type, Changes...>>;

  /// Boots the class library. Throws `std::runtime_error` if that fails.
  explicit vm(options settings = {}) : vm(std::move(settings), observed(settings)) {}

  /// Other threads may be running its hooks.
  observer_type& observer()
    requires(!std::same_as<observer_type, observe::none>)
  {
    return static_cast<observer_type&>(*observer_);
  }

  /// An observer is made by its static `make(const options&)` if it has one, and else by its default constructor.
  static void add_observer([[maybe_unused]] options& settings) {
    if constexpr (requires { observer_type::make(settings); }) {
      settings.observers.push_back(observer_type::make(settings));
    } else if constexpr (!std::same_as<observer_type, observe::none>) {
      settings.observers.push_back(std::make_shared<observer_type>());
    }
  }

  /// The part of the VM that depends on the dispatch policy and the loop. No observer changes it.
  static std::unique_ptr<interpreter::engine> make_engine() {
    if constexpr (is_sound) {
      return std::make_unique<interpreter::policy_engine<dispatch_type, loop_type>>();
    } else {
      return nullptr;  // so that no error follows the assertion's
    }
  }

 private:
  static constexpr bool is_sound = detail::check_policies<dispatch_type, loop_type>();

  vm(options&& settings, observe::policy* observer) : any_vm(std::move(settings), make_engine()), observer_(observer) {}

  static observe::policy* observed(options& settings) {
    add_observer(settings);
    return settings.observers.empty() ? nullptr : settings.observers.back().get();
  }

  observe::policy* observer_;
};

}  // namespace polyjvm
