// How the host holds a Java object.
#pragma once

#include <memory>

#include "polyjvm/embed/bridge.hpp"

namespace polyjvm::embed {

/// An object of any class, or null. Copies share one root, which the last of them releases, on whatever thread.
class handle {
 public:
  handle() = default;
  [[gnu::noinline]] handle(bridge& vm, ref target) : root_(target ? std::make_shared<root>(vm, target) : nullptr) {}

  explicit operator bool() const { return root_ != nullptr; }
  /// Null for a null handle.
  bridge* owner() const { return root_ != nullptr ? root_->vm.get() : nullptr; }

  /// Good while this handle stays as it is.
  ref in(context at) const {
    if (root_ == nullptr) return nullptr;
    if (owner() != &at.vm) throw_java(errors::illegal_argument, {"The object belongs to another VM"});
    return ref::borrow(at.self, root_->cell);
  }

 private:
  struct root {
    root(bridge& owner, ref target) : vm(owner.shared_from_this()), cell(owner.retain(target)) {}
    root(const root&) = delete;
    root& operator=(const root&) = delete;
    ~root() { vm->release(cell); }

    std::shared_ptr<bridge> vm;
    reference* cell;
  };

  std::shared_ptr<const root> root_;
};

}  // namespace polyjvm::embed
