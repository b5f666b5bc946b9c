// The launcher owns its process, so it can spare the boot the system calls and page faults of growing glibc's heap.
#pragma once

#include <malloc.h>

#include <cstdlib>

#include "polyjvm/support/mapping.hpp"

namespace polyjvm::launcher {

/// Call it while there is only one thread. Returns where the next allocations will lie.
inline const void* tune_malloc() {
#ifdef M_TOP_PAD
  const void* const former_end = ::sbrk(0);
  ::mallopt(M_ARENA_MAX, 1);  // one heap for all threads, which mostly allocate from their own caches
  ::mallopt(M_TOP_PAD, static_cast<int>(8 * mebibyte));
  ::mallopt(M_MMAP_THRESHOLD, static_cast<int>(4 * mebibyte));
  void* volatile const grown = std::malloc(mebibyte);
  std::free(grown);
  if (::sbrk(0) != former_end) return former_end;  // else some other allocator is in use
#endif
  return nullptr;
}

/// For a thread that is idle while another boots the VM.
inline void prefault_malloc(const void* next_allocations) {
  constexpr std::size_t used_by_boot = 4 * mebibyte;
  if (next_allocations != nullptr) prefault(next_allocations, used_by_boot);
}

}  // namespace polyjvm::launcher
