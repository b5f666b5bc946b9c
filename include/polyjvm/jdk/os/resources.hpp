// What Java code holds by its address: directory streams, zlib streams.
#pragma once

#include <map>
#include <mutex>

#include "polyjvm/runtime/runtime.hpp"

namespace polyjvm::jdk::os {

/// Frees, when the VM is destroyed, whatever the program has not.
class resource_table {
 public:
  using disposer = void (*)(void* address);

  resource_table() = default;
  resource_table(const resource_table&) = delete;
  resource_table& operator=(const resource_table&) = delete;
  ~resource_table() {
    for (const auto& [address, dispose] : resources_) dispose(address);
  }

  [[gnu::noinline]] void* adopt(void* address, disposer dispose) {
    const std::lock_guard lock{mutex_};
    resources_.insert({address, dispose});
    return address;
  }

  [[gnu::noinline]] void dispose(void* address) {
    std::unique_lock lock{mutex_};
    const auto node = resources_.extract(address);
    lock.unlock();
    if (node) node.mapped()(address);
  }

 private:
  std::mutex mutex_;
  std::map<void*, disposer> resources_;
};

[[gnu::noinline]] inline resource_table& resources(thread& self) { return state_of<resource_table>(self.vm); }

/// The native for each `close`, `end` or `free` that takes such an address.
inline void dispose(thread& self, void* address) { resources(self).dispose(address); }

}  // namespace polyjvm::jdk::os
