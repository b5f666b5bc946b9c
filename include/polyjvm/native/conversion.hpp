// How C++ types stand for Java types in the parameters and results of natives.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "polyjvm/native/primitive.hpp"
#include "polyjvm/runtime/allocation.hpp"

namespace polyjvm {

/// Marks the parameter of a native that takes `this`.
struct this_ref : ref {};

/// For a type `T`: its `kind` letter, `from_java` for a parameter and `to_java` for a result.
template <class T>
struct conversion;

template <java_primitive T>
struct conversion<T> {
  static constexpr char kind = primitive_kind<T>;
  static T from_java(thread& /*self*/, const slot* value) { return from_slot<T>(*value); }
  static slot to_java(thread& /*self*/, T value) { return to_slot(value); }
};

template <>
struct conversion<void> {
  static constexpr char kind = 'V';
};

/// An address, as a `long`.
template <class T>
struct conversion<T*> {
  static constexpr char kind = 'J';
  static T* from_java(thread& /*self*/, const slot* value) { return from_slot<T*>(*value); }
  static slot to_java(thread& /*self*/, T* value) { return to_slot(value); }
};

template <>
struct conversion<ref> {
  static constexpr char kind = 'L';
  static ref from_java(thread& self, const slot* value) { return ref::borrow(self, value); }
  static slot to_java(thread& /*self*/, ref value) { return to_slot(value.value()); }
};

template <>
struct conversion<this_ref> {
  static constexpr char kind = 'T';
  static this_ref from_java(thread& self, const slot* value) { return {ref::borrow(self, value)}; }
};

/// A Class that is not null.
template <>
struct conversion<java_class&> {
  static constexpr char kind = 'L';
  static java_class& from_java(thread& self, const slot* value) { return ref::borrow(self, value).as_class(); }
  static slot to_java(thread& /*self*/, const java_class& type) { return to_slot(reference_to(type.mirror())); }
};

/// A Class or null.
template <>
struct conversion<java_class*> {
  static constexpr char kind = 'L';
  static java_class* from_java(thread& self, const slot* value) {
    const ref mirror = ref::borrow(self, value);
    return mirror ? &mirror.as_class() : nullptr;
  }
  static slot to_java(thread& self, const java_class* type) {
    return type != nullptr ? conversion<java_class&>::to_java(self, *type) : 0;
  }
};

/// A String that is not null, as UTF-8.
template <>
struct conversion<std::string_view> {
  static constexpr char kind = 'L';
  static std::string from_java(thread& self, const slot* value) { return text_of(self, ref::borrow(self, value)); }
  static slot to_java(thread& self, std::string_view text) { return to_slot(new_string(self, text).value()); }
};

template <>
struct conversion<std::string> : conversion<std::string_view> {};

template <>
struct conversion<const std::string&> : conversion<std::string_view> {};

/// The calling thread, which takes no Java argument.
template <>
struct conversion<thread&> {
  static constexpr char kind = 0;
  static thread& from_java(thread& self, const slot* /*value*/) { return self; }
};

}  // namespace polyjvm
