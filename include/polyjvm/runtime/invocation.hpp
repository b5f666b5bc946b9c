// Calling Java methods from C++. Each function throws `java_exception` if the method does.
#pragma once

#include <initializer_list>
#include <span>

#include "polyjvm/runtime/runtime.hpp"

namespace polyjvm {

using arguments = std::initializer_list<argument>;

/// `Result` is void, `ref` or a primitive.
template <class Result>
Result result_as([[maybe_unused]] thread& self, [[maybe_unused]] slot value) {
  if constexpr (std::is_same_v<Result, ref>) {
    return ref{self, from_slot<reference>(value)};
  } else if constexpr (!std::is_void_v<Result>) {
    return from_slot<Result>(value);
  }
}

[[gnu::noinline]] inline const method& method_named(const java_class& type, std::string_view name,
                                                    std::string_view descriptor) {
  const method* found = look_up_method(type, {name, descriptor});
  if (found == nullptr) throw_java(errors::no_such_method, {classfile::describe_method(type.name, name, descriptor)});
  return *found;
}

/// The method that a virtual or interface call runs on this receiver, as the dispatch policy selects it.
[[gnu::noinline]] inline const method& select_target(runtime& vm, const java_class& receiver, const call& prototype) {
  if (needs_no_selection(*prototype.resolved)) return *prototype.resolved;
  const method* target = vm.executor->select(vm.executor->indirect_site(prototype), receiver);
  if (target == nullptr) throw_selection_error(receiver, prototype);
  return *target;
}

/// Runs exactly this method. The receiver, if it has one, is the first of `values`.
template <class Result = void>
Result call_method(thread& self, const method& target, arguments values = {}) {
  return result_as<Result>(self, self.vm.executor->invoke(self, target, values));
}

/// Runs the method of this name and descriptor that the class of `values`' first, the receiver, declares or inherits.
template <class Result = void>
Result call_on(thread& self, std::string_view name, std::string_view descriptor, arguments values) {
  const ref receiver{self, from_slot<reference>(values.begin()->bits())};
  return call_method<Result>(self, method_named(receiver.type(), name, descriptor), values);
}

}  // namespace polyjvm
