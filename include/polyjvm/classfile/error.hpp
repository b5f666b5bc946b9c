// Java exceptions as C++ code describes them.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "polyjvm/support/text.hpp"

namespace polyjvm {

/// A Java exception that does not exist yet: a class name and a message. Any layer can throw one without knowing the
/// heap; the runtime makes the object when the exception reaches Java code. An empty message becomes null.
class java_error : public std::runtime_error {
 public:
  java_error(const char* type, const std::string& message, bool caused_by_pending = false)
      : std::runtime_error(message), type_(type), caused_by_pending_(caused_by_pending) {}

  /// The exception's class, as in `java/lang/ClassFormatError`.
  std::string_view type() const { return type_; }
  /// Whether the thread's pending exception is the cause.
  bool caused_by_pending() const { return caused_by_pending_; }

 private:
  const char* type_;
  bool caused_by_pending_;
};

[[noreturn, gnu::cold, gnu::noinline]] inline void throw_java(const char* type, text_pieces message = {}) {
  throw java_error{type, concat(message)};
}

/// The exceptions that the specification lets the VM throw.
namespace errors {
inline constexpr const char* abstract_method = "java/lang/AbstractMethodError";
inline constexpr const char* arithmetic = "java/lang/ArithmeticException";
inline constexpr const char* array_index = "java/lang/ArrayIndexOutOfBoundsException";
inline constexpr const char* array_store = "java/lang/ArrayStoreException";
inline constexpr const char* class_cast = "java/lang/ClassCastException";
inline constexpr const char* class_circularity = "java/lang/ClassCircularityError";
inline constexpr const char* class_format = "java/lang/ClassFormatError";
inline constexpr const char* class_not_found = "java/lang/ClassNotFoundException";
inline constexpr const char* illegal_access = "java/lang/IllegalAccessError";
inline constexpr const char* illegal_argument = "java/lang/IllegalArgumentException";
inline constexpr const char* illegal_monitor_state = "java/lang/IllegalMonitorStateException";
inline constexpr const char* in_initialiser = "java/lang/ExceptionInInitializerError";
inline constexpr const char* incompatible_class_change = "java/lang/IncompatibleClassChangeError";
inline constexpr const char* instantiation = "java/lang/InstantiationError";
inline constexpr const char* internal = "java/lang/InternalError";
inline constexpr const char* interrupted = "java/lang/InterruptedException";
inline constexpr const char* linkage = "java/lang/LinkageError";
inline constexpr const char* negative_array_size = "java/lang/NegativeArraySizeException";
inline constexpr const char* no_class_definition = "java/lang/NoClassDefFoundError";
inline constexpr const char* no_such_field = "java/lang/NoSuchFieldError";
inline constexpr const char* no_such_method = "java/lang/NoSuchMethodError";
inline constexpr const char* null_pointer = "java/lang/NullPointerException";
inline constexpr const char* out_of_memory = "java/lang/OutOfMemoryError";
inline constexpr const char* stack_overflow = "java/lang/StackOverflowError";
inline constexpr const char* unsatisfied_link = "java/lang/UnsatisfiedLinkError";
inline constexpr const char* unsupported_class_version = "java/lang/UnsupportedClassVersionError";
inline constexpr const char* unsupported_operation = "java/lang/UnsupportedOperationException";
inline constexpr const char* verify = "java/lang/VerifyError";
}  // namespace errors

}  // namespace polyjvm
