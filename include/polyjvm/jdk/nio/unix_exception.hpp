// How the natives of sun.nio.fs report a failure.
#pragma once

#include "polyjvm/jdk/os/java_values.hpp"
#include "polyjvm/jdk/os/system_call.hpp"

namespace polyjvm::jdk::nio {

/// Passes a success through, and throws a failure as a UnixException, which the library turns into an IOException.
[[gnu::noinline]] inline os::outcome require(thread& self, os::outcome result) {
  if (result >= 0) return result;
  throw_object(self, construct(self, "sun/nio/fs/UnixException", "(I)V", {static_cast<int>(-result)}));
}

inline int require_int(thread& self, os::outcome result) { return static_cast<int>(require(self, result)); }

namespace detail {

/// Java has only `int` and `long` for C's many integer types.
template <class T>
using java_type = typename std::conditional_t<std::is_unsigned_v<T>, std::make_signed<T>, std::type_identity<T>>::type;

template <class Result, class Returned, class... Parameters>
Result forward(thread& self, Returned (*function)(Parameters...), java_type<Parameters>... arguments) {
  return static_cast<Result>(require(self, os::call(self, function, static_cast<Parameters>(arguments)...)));
}

}  // namespace detail

/// Binds a native that has the very parameters of a function of the C library, and throws UnixException if that fails.
template <class Result = void, class Returned, class... Parameters>
void add_system_call(native_table::in_class natives, const char* name, Returned (*function)(Parameters...)) {
  using signature = native_signature<Result, thread&, detail::java_type<Parameters>...>;
  const auto thunk = [](thread& self, const slot* arguments, void* erased) {
    const auto native = [erased](thread& caller, detail::java_type<Parameters>... values) {
      return detail::forward<Result>(caller, reinterpret_cast<Returned (*)(Parameters...)>(erased), values...);
    };
    return signature::call(self, arguments, native);
  };
  natives.add(name, signature::kinds.data(), signature::kinds.size(), thunk, reinterpret_cast<void*>(function));
}

}  // namespace polyjvm::jdk::nio
