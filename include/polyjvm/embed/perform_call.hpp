// The VM's side of a call from the host.
#pragma once

#include "polyjvm/embed/errors.hpp"
#include "polyjvm/embed/machine.hpp"
#include "polyjvm/runtime/initialisation.hpp"

namespace polyjvm::embed {

namespace detail {

inline std::string to_symbol(std::string_view utf8) {
  return classfile::encode_text(classfile::decode_text(utf8), classfile::encoding::modified_utf8);
}

/// Resolves and initialises as an `invokestatic` on the class path would, but checks no access.
inline const method& resolve(thread& self, const static_call& request) {
  const ref loader =
      call_static<ref>(self, "java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;");
  const ref mirror = call_static<ref>(self, "java/lang/Class", "forName",
                                      "(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;",
                                      {new_string(self, request.class_name), false, loader});
  const method& target = method_named(mirror.as_class(), to_symbol(request.method_name), request.descriptor);
  if (!target.is_static() || target.name.starts_with('<')) {
    throw_java(errors::incompatible_class_change, {describe(target), " is not a static method"});
  }
  initialise(self, *target.owner);
  return target;
}

inline result_value invoke(thread& self, const method& target, std::span<const argument_value> values) {
  std::vector<argument> converted;
  for (const argument_value& each : values) {
    const auto* text = std::get_if<std::string_view>(&each);
    converted.push_back(text != nullptr ? argument{new_string(self, *text)} : argument{std::get<slot>(each)});
  }
  const slot bits = self.vm.executor->invoke(self, target, converted);
  if (target.result_kind != 'L') return bits;
  const ref string = result_as<ref>(self, bits);
  if (!string) throw_java(errors::null_pointer, {describe(target), " returned null, which no std::string can hold"});
  return text_of(self, string);
}

[[noreturn]] inline void throw_to_host(thread& self, ref throwable) {
  ref message;
  // If `getMessage` throws in its turn, the first exception still matters more.
  catch_java(self, [&] { message = call_on<ref>(self, "getMessage", "()Ljava/lang/String;", {throwable}); });
  throw java_throwable{throwable.type().external_name(), message ? text_of(self, message) : ""};
}

}  // namespace detail

/// Runs `action` on a running thread, and throws a Java exception that escapes from it as a `java_throwable`.
[[gnu::cold]] inline void with_host_exceptions(thread& self, function_ref<void()> action) {
  const handle_scope scope{self};
  if (const ref failure = catch_java(self, action)) detail::throw_to_host(self, failure);
}

[[gnu::cold]] inline result_value perform_call(thread& self, const static_call& request) {
  result_value result;
  with_host_exceptions(self, [&] { result = detail::invoke(self, detail::resolve(self, request), request.arguments); });
  return result;
}

}  // namespace polyjvm::embed
