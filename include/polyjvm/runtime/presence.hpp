// Which VMs the calling system thread is inside.
#pragma once

#include "polyjvm/runtime/thread.hpp"

namespace polyjvm {

/// Marks the time during which a system thread acts as `self`. The VM passes its threads explicitly; this is for the
/// two places that cannot be told: a call from the host's callback, and the handler of a fault.
class presence {
 public:
  explicit presence(thread& self) : self_(self), outer_(innermost_), depth_(depth() + 1) { innermost_ = this; }
  presence(const presence&) = delete;
  presence& operator=(const presence&) = delete;
  ~presence() { innermost_ = outer_; }

  /// Null outside all VMs.
  static thread* current() { return innermost_ != nullptr ? &innermost_->self_ : nullptr; }
  /// How often the system thread has gone into a VM and not yet come out.
  static int depth() { return innermost_ != nullptr ? innermost_->depth_ : 0; }

  static thread* in(const runtime* vm) {
    for (const presence* each = innermost_; each != nullptr; each = each->outer_) {
      if (&each->self_.vm == vm) return &each->self_;
    }
    return nullptr;
  }

 private:
  static constinit inline thread_local const presence* innermost_ = nullptr;

  thread& self_;
  const presence* outer_;
  int depth_;
};

}  // namespace polyjvm
