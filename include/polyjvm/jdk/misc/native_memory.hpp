// The memory outside the heap that Java code has asked for.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <mutex>

namespace polyjvm::jdk::misc {

/// `malloc` with a list of the live blocks, so that what a program never frees goes with its VM.
class native_memory {
 public:
  native_memory() = default;
  native_memory(const native_memory&) = delete;
  native_memory& operator=(const native_memory&) = delete;
  ~native_memory() {
    while (ring_.next != &ring_) free(ring_.next + 1);
  }

  /// Allocates if `address` is null. Returns null, with the old block intact, if there is no room.
  [[gnu::noinline]] void* resize(void* address, std::size_t size) {
    header* old_block = detach(address);
    auto* block = static_cast<header*>(std::realloc(old_block, sizeof(header) + size));
    attach(block != nullptr ? block : old_block);
    return block != nullptr ? block + 1 : nullptr;
  }

  void free(void* address) { std::free(detach(address)); }

 private:
  struct alignas(std::max_align_t) header {
    header* previous;
    header* next;
  };

  void attach(header* block) {
    if (block == nullptr) return;
    const std::lock_guard lock{mutex_};
    *block = {&ring_, ring_.next};
    ring_.next->previous = block;
    ring_.next = block;
  }

  header* detach(void* address) {
    if (address == nullptr) return nullptr;
    header* block = static_cast<header*>(address) - 1;
    const std::lock_guard lock{mutex_};
    block->previous->next = block->next;
    block->next->previous = block->previous;
    return block;
  }

  std::mutex mutex_;
  header ring_{&ring_, &ring_};
};

}  // namespace polyjvm::jdk::misc
