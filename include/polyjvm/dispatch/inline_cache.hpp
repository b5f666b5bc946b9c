#pragma once

#include "polyjvm/dispatch/cache_entry.hpp"
#include "polyjvm/dispatch/policy.hpp"

namespace polyjvm::dispatch {

/// Remembers the last receiver's class and its target at the call site, and asks `Fallback` when the class differs.
template <dispatch_policy Fallback>
struct inline_cache : Fallback {
  using class_data = typename Fallback::class_data;

  struct site_data : Fallback::site_data {
    cache_entry last;
  };

  [[gnu::always_inline]] const method* select(const java_class& receiver, class_data& table, site_data& data,
                                              const auto& site) {
    if (const method* cached = data.last.find(receiver)) {
      report(site, cache_hit);
      return cached;
    }
    report(site, cache_miss);
    const method* target = Fallback::select(receiver, table, data, site);
    if (target != nullptr) data.last.set(receiver, *target);
    return target;
  }

  void forget(site_data& data, const call& site) {
    data.last.forget_unloaded(site);
    Fallback::forget(data, site);
  }
};

}  // namespace polyjvm::dispatch
