// java.lang.reflect.Array
#pragma once

#include "polyjvm/jdk/reflect/boxing.hpp"
#include "polyjvm/native/native_table.hpp"

namespace polyjvm::jdk::reflect {
namespace detail {

[[gnu::noinline]] inline char element_kind_of(ref array) {
  if (!array.type().is_array()) throw_java(errors::illegal_argument, {"Argument is not an array"});
  return array.type().element_kind;
}

[[gnu::noinline]] inline std::byte* element_at(ref array, std::int32_t index) {
  if (index < 0 || index >= array.length()) throw_java(errors::array_index);
  return array.raw().address(object::elements_offset + (static_cast<std::size_t>(index) << array.type().element_shift));
}

inline char primitive_element_kind_of(ref array) {
  const char kind = element_kind_of(array);
  if (kind == 'L') throw_java(errors::illegal_argument, {"Argument is not an array of primitive type"});
  return kind;
}

[[gnu::noinline]] inline slot read_widened(ref array, std::int32_t index, char wanted) {
  const char kind = primitive_element_kind_of(array);
  return widen(load_primitive(kind, element_at(array, index)), wanted).bits;
}

[[gnu::noinline]] inline void write_widened(ref array, std::int32_t index, primitive_value value) {
  const char kind = primitive_element_kind_of(array);
  std::byte* place = element_at(array, index);
  store_primitive(widen(value, kind), place);
}

template <class T>
T get_primitive(ref array, std::int32_t index) {
  return from_slot<T>(read_widened(array, index, primitive_kind<T>));
}

template <class T>
void set_primitive(ref array, std::int32_t index, T value) {
  write_widened(array, index, {primitive_kind<T>, to_slot(value)});
}

inline ref get_element(thread& self, ref array, std::int32_t index) {
  const char kind = element_kind_of(array);
  const std::byte* place = element_at(array, index);
  return kind == 'L' ? array.at(index) : box(self, load_primitive(kind, place));
}

inline void set_element(ref array, std::int32_t index, ref value) {
  const char kind = element_kind_of(array);
  if (kind != 'L' && !value) throw_java(errors::illegal_argument);
  std::byte* place = element_at(array, index);
  if (kind != 'L') return store_primitive(unbox_as(value, kind), place);
  if (value && !is_subtype(value.type(), *array.type().component)) {
    throw_java(errors::illegal_argument, {"array element type mismatch"});
  }
  array.set_at(index, value);
}

[[gnu::noinline]] inline java_class& array_type(thread& self, java_class& component, std::size_t dimensions) {
  if (component.primitive_kind == 'V' || component.name.find_first_not_of('[') + dimensions > 255) {
    throw_java(errors::illegal_argument);
  }
  java_class* type = &component;
  for (; dimensions > 0; --dimensions) type = &array_of(self, *type);
  return *type;
}

inline ref new_instance(thread& self, ref component, std::int32_t length) {
  java_class& type = component.as_class();
  if (length < 0) throw_java(errors::negative_array_size, {length});
  return new_array(self, array_type(self, type, 1), length);
}

inline ref new_nested_instance(thread& self, ref component, ref dimensions) {
  java_class& type = component.as_class();
  const std::span<const std::int32_t> in_heap = dimensions.elements<std::int32_t>();
  if (in_heap.empty() || in_heap.size() > 255) throw_java(errors::illegal_argument, {"Wrong number of dimensions"});
  std::array<std::int32_t, 255> lengths{};
  std::ranges::copy(in_heap, lengths.begin());
  return new_multi_array(self, array_type(self, type, in_heap.size()), {lengths.data(), in_heap.size()});
}

}  // namespace detail

[[gnu::cold]] inline void bind_array(native_table& natives) {
  using namespace detail;
  natives.in("java/lang/reflect/Array")
      .add("newArray", new_instance)
      .add("multiNewArray", new_nested_instance)
      .add("getLength",
           [](ref array) {
             element_kind_of(array);
             return array.length();
           })
      .add("get", get_element)
      .add("getBoolean", get_primitive<bool>)
      .add("getByte", get_primitive<std::int8_t>)
      .add("getChar", get_primitive<char16_t>)
      .add("getShort", get_primitive<std::int16_t>)
      .add("getInt", get_primitive<std::int32_t>)
      .add("getLong", get_primitive<std::int64_t>)
      .add("getFloat", get_primitive<float>)
      .add("getDouble", get_primitive<double>)
      .add("set", set_element)
      .add("setBoolean", set_primitive<bool>)
      .add("setByte", set_primitive<std::int8_t>)
      .add("setChar", set_primitive<char16_t>)
      .add("setShort", set_primitive<std::int16_t>)
      .add("setInt", set_primitive<std::int32_t>)
      .add("setLong", set_primitive<std::int64_t>)
      .add("setFloat", set_primitive<float>)
      .add("setDouble", set_primitive<double>);
}

}  // namespace polyjvm::jdk::reflect
