#pragma once

#include <algorithm>
#include <atomic>
#include <boost/unordered/unordered_flat_map.hpp>
#include <unordered_set>

#include "polyjvm/dispatch/cache_entry.hpp"
#include "polyjvm/dispatch/policy.hpp"

namespace polyjvm::dispatch {

/// Lets the interpreter bind and inline a call that has only one target: because all linked classes select the same
/// method, or else because the site has seen only one class of receiver. Other calls go to `Fallback`.
template <dispatch_policy Fallback>
struct devirtualize : Fallback {
  using class_data = typename Fallback::class_data;

  static constexpr bool binds_known_receivers = true;

  struct site_data : Fallback::site_data {
    cache_entry first;  // closed once a second class has come
  };

  void link(const java_class& type, class_data& data, const class_data* super) {
    Fallback::link(type, data, super);
    for_each_direct_supertype(type, [&](const java_class* above) { subtypes_[above].insert(&type); });
  }

  void unload(const java_class& type, class_data& data) {
    for_each_direct_supertype(type, [&](const java_class* above) {
      if (above->is_marked) subtypes_[above].erase(&type);
    });
    subtypes_.erase(&type);
    Fallback::unload(type, data);
  }

  /// The entry is written once, so threads that share a polymorphic site do not fight over its cache line.
  [[gnu::always_inline]] const method* select(const java_class& receiver, class_data& table, site_data& data,
                                              const auto& site) {
    const bool is_polymorphic = data.first.is_closed();
    if (const method* cached = is_polymorphic ? nullptr : data.first.find(receiver)) {
      report(site, cache_hit);
      return cached;
    }
    report(site, cache_miss, [&] { return std::string{is_polymorphic ? "the site is polymorphic" : ""}; });
    const method* target = Fallback::select(receiver, table, data, site);
    if (!is_polymorphic) [[unlikely]] {
      note(receiver, target, data);
    }
    return target;
  }

  void forget(site_data& data, const call& site) {
    data.first.forget_unloaded(site);
    Fallback::forget(data, site);
  }

  policy::prediction predict(const site_data& data, const call& site) {
    const java_class* seen = data.first.receiver(site);
    // An interface call has to check its receiver anyway, and checking for one class is the cheapest way.
    if (seen == nullptr || !site.referenced->is_interface()) {
      search all{subtypes_, site};
      if (all.agrees_below(*site.referenced) && all.target != nullptr) return {all.target};
    }
    return {seen != nullptr ? target_of(*seen, site) : nullptr, seen};
  }

  std::size_t shared_bytes() const {
    std::size_t bytes = Fallback::shared_bytes() + subtypes_.bucket_count() * sizeof(subtype_lists::value_type);
    for (const auto& each : subtypes_) bytes += (each.second.bucket_count() + 2 * each.second.size()) * sizeof(void*);
    return bytes;
  }

 private:
  using subtype_lists = boost::unordered_flat_map<const java_class*, std::unordered_set<const java_class*>>;

  struct search {
    const subtype_lists& subtypes;
    const call& site;
    const method* target = nullptr;
    int classes_left = 64;  // a wider hierarchy is not worth the walk

    bool agrees_below(const java_class& type) {
      if (--classes_left < 0) return false;
      if (can_have_instances(type)) {
        const method* selected = target_of(type, site);
        if (selected == nullptr || (target != nullptr && selected != target)) return false;
        target = selected;
      }
      const auto below = subtypes.find(&type);
      return below == subtypes.end() ||
             std::ranges::all_of(below->second, [&](auto* each) { return agrees_below(*each); });
    }
  };

  static void for_each_direct_supertype(const java_class& type, auto visit) {
    if (type.super != nullptr && !type.is_interface()) visit(type.super);
    for (const java_class* each : type.interfaces) visit(each);
  }

  /// Inline although it is rare: any call in an op's handler makes it save registers on its usual path too.
  [[gnu::always_inline]] static void note(const java_class& receiver, const method* target, site_data& data) {
    if (target != nullptr && data.first.is_empty()) {
      data.first.set(receiver, *target);
    } else {
      data.first.close();
    }
  }

  subtype_lists subtypes_;  // the direct ones
};

}  // namespace polyjvm::dispatch
