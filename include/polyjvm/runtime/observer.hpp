// What an observer is: the hooks through which a VM tells what it does.
#pragma once

#include <concepts>
#include <span>
#include <string>
#include <string_view>

#include "polyjvm/model/selection.hpp"
#include "polyjvm/runtime/thread.hpp"

namespace polyjvm::interpreter {
class engine;
}  // namespace polyjvm::interpreter

namespace polyjvm::observe {

/// A local variable or a slot of the operand stack.
struct typed_slot {
  char kind;  // I, J, F, D or L; 0 if it is unset, or the second half of a long or double
  slot bits;
};

/// The specification's machine (JVMS 2.6), whatever the interpreter has made of the method.
struct frame_view {
  const method& running;
  std::uint16_t pc;
  std::span<const typed_slot> locals;
  std::span<const typed_slot> stack;  // top last
};

/// What a dispatch policy has passed to `dispatch::report`, `count` times in a row.
struct policy_step {
  std::string_view counter;
  std::uint32_t count;
  std::string detail;  // only in methods whose steps are watched, and there `count` is 1
};

struct call_event {
  thread* self = nullptr;  // null, like `caller`, if no instruction makes the call: from reflection or a method handle
  const method* caller = nullptr;
  std::uint16_t pc = 0;
  /// Null unless the dispatch policy was asked. The address stands for the site until a class that it involves is
  /// unloaded.
  const call* site = nullptr;
  const java_class* receiver = nullptr;  // null for a static method
  const method* target = nullptr;        // null if the call throws
  std::span<const policy_step> steps{};
};

/// Derive from this and override what you need. Hooks run on the thread that acts, so on many threads at once. They may
/// read the heap, but must not allocate in it, call Java or throw.
///
/// No op knows of observers. The translator leaves what is watched to the core instead, and inlines nothing.
struct policy {
  using category = policy;

  policy() = default;
  policy(const policy&) = delete;
  policy& operator=(const policy&) = delete;
  virtual ~policy() = default;

  /// Before the first class is loaded. Both live until `finished` has returned.
  virtual void started(runtime& /*vm*/, const interpreter::engine& /*policies*/) {}
  /// After the VM has halted. This one may throw `std::runtime_error`.
  virtual void finished() {}

  // The life of a class (JVMS 5.3 to 5.5). Array and primitive types are only prepared.

  virtual void class_loaded(thread& /*self*/, const java_class& /*type*/) {}
  /// Before the verifier starts. The JDK's own classes are not verified.
  virtual void class_verifying(thread& /*self*/, const java_class& /*type*/) {}
  /// Whether or not the class has passed.
  virtual void class_verified(thread& /*self*/, const java_class& /*type*/) {}
  /// The policy has built its tables. It runs once for each class, and for one class at a time.
  virtual void class_prepared(thread& /*self*/, const java_class& /*type*/) {}
  virtual void class_initialising(thread& /*self*/, const java_class& /*type*/) {}
  /// `type.state` tells the outcome.
  virtual void class_initialised(thread& /*self*/, const java_class& /*type*/) {}
  /// While all other threads stand still. The classes that stay have `is_marked`.
  virtual void classes_unloading(std::span<java_class* const> /*types*/) {}

  // The first resolution of the entry at `index` in the constant pool of `from`.

  virtual void class_resolved(thread& /*self*/, const java_class& /*from*/, std::uint16_t /*index*/,
                              const java_class& /*type*/) {}
  virtual void member_resolved(thread& /*self*/, const java_class& /*from*/, std::uint16_t /*index*/,
                               const member& /*found*/) {}
  /// Before a dynamic call site or constant is linked by its bootstrap method.
  virtual void bootstrapping(thread& /*self*/, const java_class& /*from*/, std::uint16_t /*index*/) {}

  // Execution. The two questions must have the same answer each time.

  /// Whether `called` is to get the calls in this method that go through the dispatch policy.
  virtual bool watches_calls(const method& /*caller*/) const { return true; }
  /// Whether all the hooks below are to run for this method, `called` for every kind of call.
  virtual bool watches_steps(const method& /*running*/) const { return false; }

  /// After selection and before the target runs.
  virtual void called(const call_event& /*event*/) {}
  virtual void frame_pushed(thread& /*self*/, const frame_view& /*frame*/) {}
  /// Before each instruction.
  virtual void stepped(thread& /*self*/, const frame_view& /*frame*/) {}
  /// By a return, of the value on top of the operand stack.
  virtual void frame_popped(thread& /*self*/, const frame_view& /*frame*/) {}
  /// An exception has reached the frame, which either handles it or is popped.
  virtual void exception_passed(thread& /*self*/, const method& /*running*/, reference /*exception*/,
                                bool /*is_caught*/) {}
};

/// The default: a VM with no observer at all.
struct none : policy {};

}  // namespace polyjvm::observe
