#pragma once

#include <array>
#include <atomic>
#include <bit>

#include "polyjvm/dispatch/policy.hpp"

namespace polyjvm::dispatch {

/// One direct-mapped cache for the whole VM, hashed on the receiver's class and the selector. Misses go to `Fallback`.
/// No address enters the hash, so the same calls hit and miss alike in every run.
template <dispatch_policy Fallback, std::size_t Lines = 4096>
struct global_cache : Fallback {
  static_assert(std::has_single_bit(Lines), "polyjvm: global_cache needs a power of two");

  struct class_data : Fallback::class_data {
    std::uint32_t hash = 0;
  };

  struct site_data : Fallback::site_data {
    std::uint32_t hash;
    std::uint64_t selector;  // the resolved method, and the interface that the receiver must implement
  };

  void link(const java_class& type, class_data& table, const class_data* super) {
    Fallback::link(type, table, super);
    table.hash = ++linked_classes_ * 0x9E3779B1U >> 8;
  }

  void prepare(site_data& data, const call& site, const class_data& referenced) {
    Fallback::prepare(data, site, referenced);
    const bool is_interface = site.referenced->is_interface();
    data.hash = site.resolved->hash + (is_interface ? referenced.hash : 0);
    data.selector = region::offset_of(site.resolved) << 32 | (is_interface ? region::offset_of(site.referenced) : 0);
  }

  [[gnu::always_inline]] const method* select(const java_class& receiver, class_data& table, site_data& data,
                                              const auto& site) {
    const std::size_t index = (table.hash ^ data.hash) % Lines;
    const method* cached = lines_[index].find(receiver.id(), data.selector);
    report(site, cached != nullptr ? cache_hit : cache_miss, [&] { return concat({"line ", index}); });
    return cached != nullptr ? cached : refill(lines_[index], receiver, table, data, site);
  }

  /// A line's selector and target belong to supertypes of its receiver, so they live at least as long.
  void unload(const java_class& type, class_data& table) {
    for (line& each : lines_) {
      if (each.receiver == type.id()) each.receiver = class_id::none;
    }
    Fallback::unload(type, table);
  }

  std::size_t shared_bytes() const { return Fallback::shared_bytes() + sizeof(lines_); }

 private:
  /// Too wide for one atomic word, so it is a sequence lock: the version is odd during a write, and a reader that sees
  /// it change has missed.
  struct line {
    std::atomic<std::uint32_t> version;
    std::atomic<class_id> receiver;
    std::atomic<std::uint64_t> selector;
    std::atomic<const method*> target;

    [[gnu::always_inline]] const method* find(class_id type, std::uint64_t wanted) const {
      const std::uint32_t even = version.load() & ~1U;
      if (receiver.load() != type || selector.load() != wanted) return nullptr;
      const method* found = target.load();
      return version.load() == even ? found : nullptr;
    }

    void set(class_id type, std::uint64_t wanted, const method& found) {
      std::uint32_t even = version.load() & ~1U;
      if (!version.compare_exchange_strong(even, even + 1)) return;
      receiver.store(type, std::memory_order_release);
      selector.store(wanted, std::memory_order_release);
      target.store(&found, std::memory_order_release);
      version.store(even + 2, std::memory_order_release);
    }
  };

  [[gnu::noinline]] const method* refill(line& place, const java_class& receiver, class_data& table, site_data& data,
                                         const auto& site) {
    const method* target = Fallback::select(receiver, table, data, site);
    if (target != nullptr) place.set(receiver.id(), data.selector, *target);
    return target;
  }

  std::array<line, Lines> lines_{};
  std::uint32_t linked_classes_ = 0;
};

}  // namespace polyjvm::dispatch
