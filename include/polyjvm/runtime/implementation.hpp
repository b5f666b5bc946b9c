// What runs in place of a method's bytecode.
#pragma once

#include "polyjvm/runtime/thread.hpp"

namespace polyjvm {

/// The body of a native method. It has a frame, and may allocate, block, call Java and throw. The thunk is given the
/// end of the arguments.
struct native_function {
  slot (*thunk)(thread& self, const slot* arguments_end, void* callable) = nullptr;
  void* callable = nullptr;
};

/// A quick way to a method's result, tried before its body. It has no frame, so it must not throw, block or collect;
/// it returns false, with nothing changed, to leave the call to the body. It puts its result in `self.result`.
using shortcut_function = bool (*)(thread& self, const slot* arguments);

/// Methods that the interpreter has ops for.
enum class intrinsic : std::uint8_t {
  none,
  // Signature polymorphic methods that have no body (JVMS 2.9.3).
  invoke_basic,
  link_to_static,
  link_to_special,
  link_to_virtual,  // also linkToInterface
  // Methods whose calls optimised code replaces.
  reinterpret,  // floatToRawIntBits and its like
  get_class,
  current_thread,
  square_root,
  absolute,
  minimum,
  maximum,
  string_length,
  string_char_at,
  check_index,  // Objects.checkIndex(int, int)
  // Of Unsafe, with an object and an offset, on an int, long or reference; the first two also on a byte.
  raw_load,
  raw_store,
  compare_and_set,
};

struct implementation {
  native_function native{};
  shortcut_function shortcut = nullptr;
  intrinsic op = intrinsic::none;
};

}  // namespace polyjvm
