// What the runtime asks of the interpreter.
#pragma once

#include <span>

#include "polyjvm/heap/roots.hpp"
#include "polyjvm/model/selection.hpp"
#include "polyjvm/runtime/ref.hpp"

namespace polyjvm {

namespace interpreter {
struct op;
struct op_key;
}  // namespace interpreter

/// One argument of a call from C++, of the very type that the method's descriptor has there.
class argument {
 public:
  argument(ref target) : target_(target) {}
  argument(std::nullptr_t) {}
  argument(const java_class& type) : bits_(to_slot(reference_to(type.mirror()))) {}
  template <class T>
    requires std::is_arithmetic_v<T>
  argument(T value) : bits_(to_slot(value)) {}

  slot bits() const { return target_ ? to_slot(target_.value()) : bits_; }

 private:
  ref target_;
  slot bits_ = 0;
};

/// An active method, inlined or not.
struct frame_info {
  const method& running;
  std::uint32_t pc;  // in its bytecode
  /// The argument in this slot, if the method never assigns to it. Only for the time of the visit.
  function_ref<slot(int index)> argument;
};

class executor {
 public:
  /// Runs exactly this method, whose class is linked. A reference that comes back is not yet a root.
  virtual slot invoke(thread& self, const method& target, std::span<const argument> arguments) = 0;

  /// A dispatch site for calls that no instruction makes: from reflection, method handles and the host. There is one
  /// for each call, and it lives as long as `prototype.referenced`.
  virtual const call& indirect_site(const call& prototype) = 0;
  /// The dispatch policy's choice at such a site, or null where `throw_selection_error` tells why there is none.
  virtual const method* select(const call& site, const java_class& receiver) = 0;

  /// Visits the frames from the newest until `visit` returns false. `owner` is the caller or stands at a safepoint.
  virtual void walk_frames(const thread& owner, function_ref<bool(const frame_info&)> visit) = 0;
  virtual void visit_frame_roots(thread& owner, root_visitor visit) = 0;

  /// Makes the methods callable, builds the policy's tables and marks the class as linked, unless it is already.
  virtual void link(thread& self, java_class& type) = 0;
  /// Makes callable a native method that the VM has made up and that no class lists.
  virtual void adopt(const method& made_up) = 0;
  /// At the safepoint of a collection, after it.
  virtual void free_idle_code() = 0;
  virtual void unload(std::span<java_class* const> classes) = 0;

  using op_visitor =
      function_ref<void(std::uint32_t offset, const interpreter::op_key& key, const interpreter::op& each)>;
  /// Translates a method of a linked class as its first call would, only to show the result.
  virtual void list_ops(const method& source, op_visitor visit) = 0;

 protected:
  ~executor() = default;
};

}  // namespace polyjvm
