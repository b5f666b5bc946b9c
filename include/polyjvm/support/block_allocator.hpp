#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <new>

#include "polyjvm/support/memory.hpp"

namespace polyjvm {

/// Hands out zeroed, 16-byte aligned blocks of a fixed range, and reuses freed ones by size class. The pools of
/// `std::pmr` would never reuse a large block.
class block_allocator {
 public:
  block_allocator(std::byte* begin, std::byte* end) : top_(begin), end_(end) {}

  /// Throws `std::bad_alloc`.
  std::byte* allocate(std::size_t size) {
    size = rounded(size);
    std::byte*& first_free = free_list(size);
    if (std::byte* block = first_free) {
      first_free = load<std::byte*>(block);
      return static_cast<std::byte*>(std::memset(block, 0, size));
    }
    if (size > static_cast<std::size_t>(end_ - top_)) throw std::bad_alloc{};
    top_ += size;
    return top_ - size;
  }

  void deallocate(void* block, std::size_t size) {
    std::byte*& first_free = free_list(rounded(size));
    store(block, first_free);
    first_free = static_cast<std::byte*>(block);
  }

  /// The end of all that was ever allocated.
  std::byte* top() const { return top_; }

 private:
  // Eight size classes for each power of two waste at most an eighth.
  static int step_shift(std::size_t size) { return std::max(4, static_cast<int>(std::bit_width(size)) - 4); }
  static std::size_t rounded(std::size_t size) { return align_up(size, std::size_t{1} << step_shift(size)); }
  std::byte*& free_list(std::size_t size) {
    return free_lists_.at(8 * static_cast<std::size_t>(step_shift(size)) + (size >> step_shift(size)));
  }

  std::byte* top_;
  std::byte* end_;
  std::array<std::byte*, 320> free_lists_{};
};

}  // namespace polyjvm
