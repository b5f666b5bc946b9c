// The arrays in which reflection hands its answers to Java.
#pragma once

#include <optional>
#include <vector>

#include "polyjvm/runtime/resolution.hpp"

namespace polyjvm::jdk::reflect {

using class_list = std::vector<java_class*>;

[[gnu::noinline]] inline ref new_array_of(thread& self, java_class& component, std::size_t length,
                                          function_ref<ref(std::size_t index)> make_element) {
  const ref result = new_array(self, array_of(self, component), static_cast<std::int64_t>(length));
  for (std::size_t index = 0; index < length; ++index) {
    const handle_scope scope{self};
    result.set_at(static_cast<std::int32_t>(index), make_element(index));
  }
  return result;
}

[[gnu::noinline]] inline ref new_array_of(thread& self, java_class& component, std::initializer_list<ref> elements) {
  return new_array_of(self, component, elements.size(), [&](std::size_t index) { return elements.begin()[index]; });
}

/// Something else must keep the classes alive.
[[gnu::noinline]] inline ref new_class_array(thread& self, const class_list& classes) {
  const auto mirror = [&](std::size_t index) { return ref{self, *classes[index]}; };
  return new_array_of(self, *self.vm.known.class_, classes.size(), mirror);
}

/// The types that the parameters of a method descriptor in `user`'s class file stand for.
[[gnu::noinline]] inline class_list parameter_types(thread& self, java_class& user, std::string_view descriptor) {
  class_list types;
  for (const std::string_view each : classfile::parameters{descriptor}) {
    types.push_back(&load_type_for(self, user, each));
  }
  return types;
}

/// The constant pool indices that an attribute such as `Exceptions` lists; none if it is absent.
[[gnu::noinline]] inline std::vector<std::uint16_t> listed_indices(std::optional<byte_span> attribute) {
  if (!attribute) return {};
  classfile::reader input{*attribute};
  return classfile::read_indices(input);
}

/// The content of an attribute as a byte[], or null.
[[gnu::noinline]] inline ref attribute_bytes(thread& self, const java_class& owner,
                                             const classfile::attribute_list& attributes, std::string_view name) {
  const auto bytes = attributes.find(owner.file.pool, name);
  return bytes ? new_byte_array(self, *bytes) : nullptr;
}

/// The text of the `Signature` attribute, or null.
[[gnu::noinline]] inline ref generic_signature(thread& self, const java_class& owner,
                                               const classfile::attribute_list& attributes) {
  const auto bytes = owner.file.major_version >= 49 ? attributes.find(owner.file.pool, "Signature") : std::nullopt;
  return bytes ? new_string(self, owner.file.pool.utf8(classfile::reader{*bytes}.u2())) : nullptr;
}

inline constexpr std::string_view annotations = "RuntimeVisibleAnnotations";
inline constexpr std::string_view type_annotations = "RuntimeVisibleTypeAnnotations";

}  // namespace polyjvm::jdk::reflect
