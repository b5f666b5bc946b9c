// The questions that library code asks most about classes and arrays.
#pragma once

#include "polyjvm/native/native_table.hpp"

namespace polyjvm::jdk::intrinsics {

inline const java_class& class_behind(const object& mirror) { return java_class::of_mirror(&mirror); }

inline bool is_array(object& mirror) { return class_behind(mirror).is_array(); }
inline bool is_primitive(object& mirror) { return class_behind(mirror).is_primitive(); }
inline bool is_interface(object& mirror) { return class_behind(mirror).is_interface(); }

inline bool is_instance(object& mirror, object* value) {
  return value != nullptr && is_subtype(value->type(), class_behind(mirror));
}

inline bool is_assignable_from(object& mirror, object& other) {
  return is_subtype(class_behind(other), class_behind(mirror));
}

inline std::optional<std::int32_t> array_length(object& array) {
  return array.type().is_array() ? std::optional{array.length()} : std::nullopt;
}

inline std::optional<object*> try_new_array(thread& self, object& component, std::int32_t length) {
  const java_class* type = class_behind(component).array_type.load(std::memory_order_acquire);
  return unless_null(type != nullptr ? try_allocate_array(self, *type, length) : nullptr);
}

[[gnu::cold]] inline void bind_reflection(native_table& natives) {
  natives.in("java/lang/Class")
      .add_leaf<is_array>("isArray", "()Z")
      .add_leaf<is_primitive>("isPrimitive", "()Z")
      .add_leaf<is_interface>("isInterface", "()Z")
      .add_leaf<is_instance>("isInstance", "(Ljava/lang/Object;)Z")
      .add_leaf<is_assignable_from>("isAssignableFrom", "(Ljava/lang/Class;)Z");
  natives.in("java/lang/reflect/Array")
      .add_shortcut<array_length>("getLength", "(Ljava/lang/Object;)I")
      .add_shortcut<try_new_array>("newArray", "(Ljava/lang/Class;I)Ljava/lang/Object;");
}

}  // namespace polyjvm::jdk::intrinsics
