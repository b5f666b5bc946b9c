// A dispatch policy of one's own: a small method cache in each class.
#pragma once

#include <array>
#include <atomic>
#include <polyjvm/dispatch/policy.hpp>

namespace pj = polyjvm;

struct method_cache : pj::dispatch::policy {
  struct class_data {
    std::array<std::atomic<const pj::method*>, 32> recent{};
  };

  static const pj::method* select(const pj::java_class& receiver, class_data& cache, site_data& /*data*/,
                                  const auto& site) {
    // Which method overrides a package-private one depends on more than its signature.
    if (!pj::is_open(*site.resolved)) return pj::target_of(receiver, site);

    auto& entry = cache.recent[site.resolved->hash % cache.recent.size()];
    const pj::method* selected = entry.load(std::memory_order_relaxed);
    const bool is_hit = selected != nullptr && selected->has_signature_of(*site.resolved);
    pj::dispatch::report(site, is_hit ? pj::dispatch::cache_hit : pj::dispatch::cache_miss);
    if (!is_hit) {
      selected = pj::select_method(receiver, *site.resolved);
      entry.store(selected, std::memory_order_relaxed);
    }
    return pj::if_callable(selected, receiver, site);
  }
};
