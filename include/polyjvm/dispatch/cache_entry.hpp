#pragma once

#include <atomic>
#include <cstdint>

#include "polyjvm/model/selection.hpp"

namespace polyjvm::dispatch {

/// A receiver's class and its target in one atomic word, so that no thread sees a class with another class's target.
/// Both lie in the same region, which lets 32 bits name each.
class cache_entry {
 public:
  /// The cached target if `receiver` is the cached class, else null.
  [[gnu::always_inline]] const method* find(const java_class& receiver) const {
    const std::uint64_t word = word_.load(std::memory_order_relaxed);
    if (static_cast<class_id>(word) != receiver.id()) [[unlikely]] {
      return nullptr;
    }
    const method* target = offset_by<method>(&receiver, static_cast<std::int64_t>(word) >> 32);
    if (target == nullptr) __builtin_unreachable();
    return target;
  }

  void set(const java_class& receiver, const method& target) {
    const auto distance = static_cast<std::uint64_t>(bytes_between(&receiver, &target));
    word_.store(distance << 32 | static_cast<std::uint32_t>(receiver.id()), std::memory_order_relaxed);
  }

  /// A closed entry names no class, and is not empty.
  void close() { word_.store(closed, std::memory_order_relaxed); }
  bool is_closed() const { return word_.load(std::memory_order_relaxed) == closed; }

  bool is_empty() const { return word_.load(std::memory_order_relaxed) == 0; }

  /// The cached class, or null. `site` tells the region.
  const java_class* receiver(const call& site) const {
    const auto id = static_cast<std::uint32_t>(word_.load(std::memory_order_relaxed));
    return id == 0 ? nullptr : offset_by<java_class>(region::base_of(site.referenced), id);
  }

  void forget_unloaded(const call& site) {
    const java_class* cached = receiver(site);
    if (cached != nullptr && !cached->is_marked) word_.store(0, std::memory_order_relaxed);
  }

 private:
  static constexpr std::uint64_t closed = ~std::uint64_t{0} << 32;

  std::atomic<std::uint64_t> word_;
};

}  // namespace polyjvm::dispatch
