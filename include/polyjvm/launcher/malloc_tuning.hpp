// The launcher owns its process, so it can spare the boot the thousand page faults that growing glibc's heap costs.
#pragma once

#include <malloc.h>

#include <cstdlib>

#include "polyjvm/support/mapping.hpp"

namespace polyjvm::launcher {

/// Call it while there is only one thread.
inline void tune_malloc() {
#if defined(__GLIBC__) && defined(M_TOP_PAD)
  constexpr std::size_t room = 64 * mebibyte;
  constexpr std::size_t huge_page = 2 * mebibyte;
  // NOLINTBEGIN(concurrency-mt-unsafe, *-no-malloc, *-unix.Malloc)
  ::mallopt(M_ARENA_MAX, 1);  // one heap for all threads, which mostly allocate from their own caches
  ::mallopt(M_TOP_PAD, room);
  ::mallopt(M_MMAP_THRESHOLD, 2 * huge_page);
  auto* const first = static_cast<std::byte*>(std::malloc(mebibyte));  // makes the heap grow
  const auto distance = static_cast<std::size_t>(bytes_between(first, ::sbrk(0)));
  if (distance < room || distance > 2 * room) return std::free(first);  // some other allocator is in use

  // Fill the heap up to a huge page's boundary with a block that is never touched.
  const std::size_t skipped =
      align_up(reinterpret_cast<std::uintptr_t>(first) + 1, huge_page) - reinterpret_cast<std::uintptr_t>(first);
  [[maybe_unused]] static void* volatile filler = nullptr;
  filler = std::realloc(first, skipped);
  std::byte* const start = static_cast<std::byte*>(filler) + skipped;
  // NOLINTEND(concurrency-mt-unsafe, *-no-malloc, *-unix.Malloc)
  // Every boot uses two huge pages. The smallest programs end within the third, so that one stays small pages.
  prefer_huge_pages(start, 2 * huge_page);
  prefer_huge_pages(start + 3 * huge_page, room - 4 * huge_page);
#endif
}

}  // namespace polyjvm::launcher
