#pragma once

#include <array>
#include <atomic>

#include "polyjvm/dispatch/cache_entry.hpp"
#include "polyjvm/dispatch/policy.hpp"

namespace polyjvm::dispatch {

/// Remembers the first few receivers' classes and their targets at the call site. A site that sees one class more is
/// megamorphic: it stops looking at its entries, and asks `Fallback` from then on.
template <dispatch_policy Fallback, std::size_t Entries = 4>
struct polymorphic_cache : Fallback {
  using class_data = typename Fallback::class_data;

  struct site_data : Fallback::site_data {
    std::atomic<bool> is_megamorphic;
    std::array<cache_entry, Entries> entries;
  };

  [[gnu::always_inline]] const method* select(const java_class& receiver, class_data& table, site_data& data,
                                              const auto& site) {
    if (data.is_megamorphic.load(std::memory_order_relaxed)) {
      report(site, cache_miss, [] { return std::string{"the site is megamorphic"}; });
      return Fallback::select(receiver, table, data, site);
    }
    for (const cache_entry& each : data.entries) {
      report(site, search_step, [&] { return concat({"cache entry ", &each - data.entries.data()}); });
      if (const method* cached = each.find(receiver)) {
        report(site, cache_hit);
        return cached;
      }
    }
    return remember(receiver, table, data, site);
  }

  void forget(site_data& data, const call& site) {
    for (cache_entry& each : data.entries) each.forget_unloaded(site);
    Fallback::forget(data, site);
  }

 private:
  /// Racing threads may take the same entry, which only costs one of them another miss.
  [[gnu::noinline, gnu::cold]] const method* remember(const java_class& receiver, class_data& table, site_data& data,
                                                      const auto& site) {
    report(site, cache_miss);
    const method* target = Fallback::select(receiver, table, data, site);
    if (target == nullptr) return nullptr;
    for (cache_entry& each : data.entries) {
      if (!each.is_empty() && each.find(receiver) == nullptr) continue;
      each.set(receiver, *target);
      return target;
    }
    data.is_megamorphic.store(true, std::memory_order_relaxed);
    return target;
  }
};

}  // namespace polyjvm::dispatch
