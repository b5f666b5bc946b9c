// `invokeBasic` and `linkTo*`, from which the library builds all method handles. They take any descriptor, so the VM
// makes up a method for each shape of call, and the interpreter has an op for each name.
#pragma once

#include <map>

#include "polyjvm/runtime/resolution.hpp"

namespace polyjvm::jdk::invoke {

inline constexpr std::string_view method_handle_class = "java/lang/invoke/MethodHandle";

/// The op for a method of MethodHandle, declared or made up.
inline intrinsic primitive_op(const method& target) {
  if (!target.is_native() || target.owner->name != method_handle_class) return intrinsic::none;
  if (target.name == "invokeBasic") return intrinsic::invoke_basic;
  if (target.name == "linkToStatic") return intrinsic::link_to_static;
  if (target.name == "linkToSpecial") return intrinsic::link_to_special;
  const bool dispatches = target.name == "linkToVirtual" || target.name == "linkToInterface";
  return dispatches ? intrinsic::link_to_virtual : intrinsic::none;
}

/// A declaration itself has none: only reflection could call it, with arguments that fit no target.
inline intrinsic intrinsic_of(const method& target) {
  return target.has(access::varargs) ? intrinsic::none : primitive_op(target);
}

/// Turns a descriptor such as `(IL)L` into a real one, with Object for each `L`.
[[gnu::noinline]] inline std::string descriptor_of_kinds(std::string_view kinds) {
  std::string result;
  for (const char each : kinds) {
    result += each;
    if (each == 'L') result += "java/lang/Object;";
  }
  return result;
}

/// The method that stands for calls of `declared`, a primitive, with this descriptor.
[[gnu::noinline]] inline const method& primitive_for(runtime& vm, const method& declared, std::string_view descriptor) {
  struct made_up_methods {
    std::mutex mutex;
    std::map<std::string, method> by_signature;
  };
  auto& table = state_of<made_up_methods>(vm);
  const std::lock_guard lock{table.mutex};
  const auto [entry, is_new] =
      table.by_signature.try_emplace(concat({declared.name, descriptor_of_kinds(classfile::erased(descriptor))}));
  method& result = entry->second;
  if (!is_new) return result;
  static_cast<member_key&>(result) = {declared.name, std::string_view{entry->first}.substr(declared.name.size())};
  result.flags = (declared.flags & access::static_) | access::native | access::final_ | access::synthetic;
  result.owner = declared.owner;
  const classfile::call_shape shape = classfile::shape_of(descriptor);
  result.argument_slots = static_cast<std::uint16_t>(shape.parameter_slots + (result.is_static() ? 0 : 1));
  result.result_kind = shape.result;
  vm.executor->adopt(result);
  return result;
}

}  // namespace polyjvm::jdk::invoke
