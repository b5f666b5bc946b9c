// Primitive values whose type is known only at run time: their boxes, and widening between them (JLS 5.1.2).
#pragma once

#include <cstring>
#include <optional>

#include "polyjvm/runtime/initialisation.hpp"

namespace polyjvm::jdk::reflect {

struct primitive_value {
  char kind;
  slot bits;
};

/// The value is a box's only field.
inline constexpr std::size_t box_value_offset = sizeof(object);

[[gnu::noinline]] inline std::string_view box_name(char kind) {
  static constexpr std::array<std::string_view, 9> names{"java/lang/Boolean", "java/lang/Character", "java/lang/Float",
                                                         "java/lang/Double",  "java/lang/Byte",      "java/lang/Short",
                                                         "java/lang/Integer", "java/lang/Long",      "java/lang/Void"};
  return names[classfile::primitive_kinds.find(kind)];
}

/// The letter of the primitive type that the class of this name boxes, or 0.
[[gnu::noinline]] inline char boxed_kind(std::string_view class_name) {
  for (const char kind : std::string_view{"IJZDCFBS"}) {
    if (box_name(kind) == class_name) return kind;
  }
  return 0;
}

[[gnu::noinline]] inline primitive_value load_primitive(char kind, const void* place) {
  switch (kind) {
    case 'Z': return {kind, load<std::uint8_t>(place)};
    case 'B': return {kind, to_slot(load<std::int8_t>(place))};
    case 'C': return {kind, load<std::uint16_t>(place)};
    case 'S': return {kind, to_slot(load<std::int16_t>(place))};
    case 'I':
    case 'F': return {kind, load<std::uint32_t>(place)};
    default: return {kind, load<std::uint64_t>(place)};
  }
}

[[gnu::noinline]] inline void store_primitive(primitive_value value, void* place) {
  switch (size_of_kind(value.kind)) {
    case 1: return store(place, static_cast<std::uint8_t>(value.kind == 'Z' ? value.bits & 1 : value.bits));
    case 2: return store(place, static_cast<std::uint16_t>(value.bits));
    case 4: return store(place, static_cast<std::uint32_t>(value.bits));
    default: return store(place, value.bits);
  }
}

/// A new box, never one that `valueOf` has cached.
[[gnu::noinline]] inline ref box(thread& self, primitive_value value) {
  struct box_classes : std::array<std::atomic<const java_class*>, classfile::primitive_kinds.size()> {};
  auto& type = state_of<box_classes>(self.vm)[classfile::primitive_kinds.find(value.kind)];
  if (type.load() == nullptr) type = &initialised_class(self, box_name(value.kind));
  const ref result = new_object(self, *type.load());
  store_primitive(value, result.raw().address(box_value_offset));
  return result;
}

/// Nothing if `boxed` is null or no box.
[[gnu::noinline]] inline std::optional<primitive_value> unbox(ref boxed) {
  const char kind = boxed ? boxed_kind(boxed.type().name) : '\0';
  if (kind == 0) return std::nullopt;
  return load_primitive(kind, boxed.raw().address(box_value_offset));
}

/// Whether the types are the same, or the first widens to the second.
[[gnu::noinline]] inline bool widens(char from, char to) {
  constexpr std::string_view order = "BSIJFD";
  const std::size_t rank = order.find(to);
  return from == to || (rank != std::string_view::npos && order.find(from == 'C' ? 'S' : from) < rank);
}

/// Throws IllegalArgumentException if there is no value, or if it does not widen to this type.
[[gnu::noinline]] inline primitive_value widen(std::optional<primitive_value> value, char kind) {
  if (!value || !widens(value->kind, kind)) throw_java(errors::illegal_argument, {"argument type mismatch"});
  if (value->kind == kind) return *value;
  if (value->kind == 'F') return {kind, to_slot<double>(from_slot<float>(value->bits))};
  const std::int64_t whole =
      value->kind == 'J' ? from_slot<std::int64_t>(value->bits) : from_slot<std::int32_t>(value->bits);
  switch (kind) {
    case 'J': return {kind, to_slot(whole)};
    case 'F': return {kind, to_slot(static_cast<float>(whole))};
    case 'D': return {kind, to_slot(static_cast<double>(whole))};
    default: return {kind, value->bits};
  }
}

/// As `widen`, for an argument of a reflective call.
inline primitive_value unbox_as(ref boxed, char kind) {
  if (!boxed) throw_java(errors::illegal_argument);
  return widen(unbox(boxed), kind);
}

}  // namespace polyjvm::jdk::reflect
