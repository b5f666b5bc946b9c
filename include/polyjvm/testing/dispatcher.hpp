// Drives a dispatch policy as the interpreter would.
#pragma once

#include <list>
#include <memory>

#include "polyjvm/dispatch/policy.hpp"
#include "polyjvm/testing/hierarchy.hpp"

namespace polyjvm::testing {

/// A hierarchy whose classes `Policy` links, with call sites at which it selects.
template <dispatch::dispatch_policy Policy>
class dispatcher : public hierarchy {
 public:
  using class_data = typename Policy::class_data;

  struct site {
    explicit site(const call& resolution) : resolution(resolution) {}

    call resolution;
    typename Policy::site_data data{};
  };

  dispatcher() : hierarchy(sizeof(class_data)) {}
  dispatcher(const dispatcher&) = delete;
  dispatcher& operator=(const dispatcher&) = delete;
  ~dispatcher() {
    for (const java_class* each : classes()) {
      if (each->is_linked()) std::destroy_at(&data_of(*each));
    }
  }

  /// Links the supertypes first.
  void link(java_class& type) {
    if (type.is_linked()) return;
    if (type.super != nullptr) link(*type.super);
    for (java_class* each : type.interfaces) link(*each);
    const class_data* super = type.super != nullptr ? &data_of(*type.super) : nullptr;
    policy_.link(type, *std::construct_at(&data_of(type)), super);
    type.state = class_state::linked;
  }

  /// `referenced` is linked, and `resolved` needs selection.
  site& add_site(const java_class& referenced, const method& resolved) {
    site& added = sites_.emplace_back(call{&resolved, &referenced});
    policy_.prepare(added.data, added.resolution, data_of(referenced));
    return added;
  }

  std::list<site>& sites() { return sites_; }

  /// `Call` is `virtual_call` or `interface_call`. The receiver is linked.
  template <class Call>
  [[gnu::always_inline]] const method* select_as(site& at, const java_class& receiver) {
    return policy_.select(receiver, data_of(receiver), at.data, Call{at.resolution});
  }

  /// As `select`, and tells `observer(counter, detail)` of each step that the policy reports.
  template <class Observer>
  const method* select(site& at, const java_class& receiver, const Observer& observer) {
    const auto select_with = [&](const auto& watched) {
      return policy_.select(receiver, data_of(receiver), at.data, watched);
    };
    return at.resolution.referenced->is_interface()
               ? select_with(watched_call<interface_call, Observer>{{at.resolution}, observer})
               : select_with(watched_call<virtual_call, Observer>{{at.resolution}, observer});
  }

  const method* select(site& at, const java_class& receiver) {
    return at.resolution.referenced->is_interface() ? select_as<interface_call>(at, receiver)
                                                    : select_as<virtual_call>(at, receiver);
  }

  dispatch::policy::prediction predict(const site& at) { return policy_.predict(at.data, at.resolution); }

  /// All that the policy keeps for the linked classes.
  std::size_t table_bytes() const {
    std::size_t bytes = policy_.shared_bytes();
    for (const java_class* each : classes()) {
      if (each->is_linked() && !std::is_empty_v<class_data>)
        bytes += sizeof(class_data) + policy_.table_bytes(data_of(*each));
    }
    return bytes;
  }

  dispatch::table_listings tables_of(const java_class& type) const {
    dispatch::table_listings tables;
    policy_.list_tables(type, data_of(type), tables);
    return tables;
  }

  /// For a linked class that no other class refers to. The sites that name it go too.
  void unload(java_class& type) {
    for (java_class* each : classes()) each->is_marked = each != &type;
    sites_.remove_if([&](const site& each) { return each.resolution.referenced == &type; });
    for (site& each : sites_) policy_.forget(each.data, each.resolution);
    policy_.unload(type, data_of(type));
    std::destroy_at(&data_of(type));
    destroy(type);
  }

 private:
  template <class Call, class Observer>
  struct watched_call : Call {
    const Observer& observe;
  };

  static class_data& data_of(const java_class& type) { return type.policy_data<class_data>(); }

  Policy policy_;
  std::list<site> sites_;
};

}  // namespace polyjvm::testing
