// Shorthand for the tests that make class files.
#pragma once

#include <string>

#include "polyjvm/classfile/writer.hpp"
#include "polyjvm/support/function_ref.hpp"

namespace polyjvm::classfile::testing {

/// "ok", or the simple name of the Java error that `action` throws and its message.
inline std::string outcome_of(function_ref<void()> action) {
  try {
    action();
    return "ok";
  } catch (const java_error& error) {
    return concat({error.type().substr(error.type().rfind('/') + 1), ": ", error.what()});
  }
}

inline byte_writer bytes(std::initializer_list<int> values) {
  byte_writer result;
  for (const int value : values) result.u1(static_cast<std::uint64_t>(value));
  return result;
}

inline byte_writer words(std::initializer_list<unsigned> values) {
  byte_writer result;
  for (const unsigned value : values) result.u2(value);
  return result;
}

/// Emits instructions that have no operands.
inline code_writer& emit(code_writer& code, std::initializer_list<opcode> instructions) {
  for (const opcode each : instructions) code.emit(each);
  return code;
}

}  // namespace polyjvm::classfile::testing
