#pragma once

#include "polyjvm/dispatch/policy.hpp"

namespace polyjvm::dispatch {

/// At every call, compares name and descriptor with each method, from the receiver's class upward.
/// No table, no cache.
struct linear_search : policy {
  static const method* search(const java_class& receiver, const auto& site) {
    return target_of(receiver, site, [&](const java_class& type, const member_key& key) -> const method* {
      for (const method& each : type.methods) {
        report(site, search_step, [&] { return describe(each); });
        if (each.has_signature_of(key)) return &each;
      }
      return nullptr;
    });
  }

  static const method* select(const java_class& receiver, class_data& /*table*/, site_data& /*data*/,
                              const auto& site) {
    return search(receiver, site);
  }
};

}  // namespace polyjvm::dispatch
