// jdk.internal.reflect.ConstantPool, through which the library reads annotations. Its handle is the class's mirror.
#pragma once

#include "polyjvm/jdk/reflect/members.hpp"

namespace polyjvm::jdk::reflect {
namespace detail {

using classfile::tag;

/// An entry that Java code has named, checked to have one of the expected tags, if any are given.
struct pool_entry {
  [[gnu::noinline]] pool_entry(ref handle, std::int32_t position, std::initializer_list<tag> expected)
      : owner(handle.as_class()), pool(owner.file.pool), index(static_cast<std::uint16_t>(position)) {
    if (position <= 0 || static_cast<std::size_t>(position) >= pool.size()) {
      throw_java(errors::illegal_argument, {"Constant pool index out of bounds"});
    }
    if (expected.size() != 0 && std::ranges::count(expected, pool.tag_at(index)) == 0) {
      throw_java(errors::illegal_argument, {"Wrong type at constant pool index"});
    }
  }

  std::uint16_t link(std::size_t position) const { return pool.link(index, pool.tag_at(index), position); }

  java_class& owner;
  const classfile::constant_pool& pool;
  std::uint16_t index;
};

inline pool_entry member_entry(ref handle, std::int32_t index) {
  return {handle, index, {tag::field, tag::method, tag::interface_method}};
}

template <class T, tag Tag>
T number_at(ref handle, std::int32_t index) {
  const pool_entry entry{handle, index, {Tag}};
  return from_slot<T>(entry.pool.number_bits(entry.index));
}

inline ref text_at(thread& self, ref handle, std::int32_t index) {
  const pool_entry entry{handle, index, {tag::utf8}};
  return new_string(self, entry.pool.utf8(entry.index));
}

inline ref string_at(thread& self, ref handle, std::int32_t index) {
  const pool_entry entry{handle, index, {tag::string}};
  return interned_string(self, entry.pool.string(entry.index));
}

inline ref class_at(thread& self, ref handle, std::int32_t index) {
  const pool_entry entry{handle, index, {tag::class_}};
  return {self, resolve_class(self, entry.owner, entry.index)};
}

inline ref class_if_loaded(thread& self, ref handle, std::int32_t index) {
  const pool_entry entry{handle, index, {tag::class_}};
  const java_class* type = self.vm.loaders.find(loader_of(entry.owner), entry.pool.class_name(entry.index));
  return type != nullptr ? ref{self, *type} : nullptr;
}

inline ref member_at(thread& self, ref handle, std::int32_t index) {
  const pool_entry entry = member_entry(handle, index);
  if (entry.pool.tag_at(entry.index) == tag::field) {
    return reflect_field(self, resolve_field(self, entry.owner, entry.index));
  }
  return reflect_method(self, *resolve_method(self, entry.owner, entry.index).resolved);
}

inline ref member_if_loaded(thread& self, ref handle, std::int32_t index) {
  return class_if_loaded(self, handle, member_entry(handle, index).link(0)) ? member_at(self, handle, index) : nullptr;
}

inline ref member_names_at(thread& self, ref handle, std::int32_t index) {
  const pool_entry entry = member_entry(handle, index);
  const classfile::member_reference named = entry.pool.member(entry.index);
  return new_array_of(self, *self.vm.known.string,
                      {new_string(self, entry.pool.class_name(named.class_index)), new_string(self, named.name),
                       new_string(self, named.descriptor)});
}

inline ref name_and_type_at(thread& self, ref handle, std::int32_t index) {
  const pool_entry entry{handle, index, {tag::name_and_type}};
  return new_array_of(self, *self.vm.known.string,
                      {text_at(self, handle, entry.link(0)), text_at(self, handle, entry.link(1))});
}

inline std::int32_t name_and_type_index_at(ref handle, std::int32_t index) {
  return pool_entry{handle, index, {tag::field, tag::method, tag::interface_method, tag::invoke_dynamic}}.link(1);
}

inline ref constant_pool_of(thread& self, this_ref mirror) {
  if (mirror.as_class().is_array() || mirror.as_class().is_primitive()) return nullptr;
  const ref result = new_object(self, initialised_class(self, "jdk/internal/reflect/ConstantPool"));
  result.set<ref>("constantPoolOop", mirror);
  return result;
}

}  // namespace detail

[[gnu::cold]] inline void bind_constant_pool(native_table& natives) {
  using namespace detail;
  natives.in("java/lang/Class").add("getConstantPool", constant_pool_of);
  natives.in("jdk/internal/reflect/ConstantPool")
      .add("getSize0", [](ref handle) { return static_cast<std::int32_t>(handle.as_class().file.pool.size()); })
      .add("getTagAt0",
           [](ref handle, std::int32_t index) {
             const pool_entry entry{handle, index, {}};
             return static_cast<std::int8_t>(entry.pool.tag_at(entry.index));
           })
      .add("getIntAt0", number_at<std::int32_t, tag::integer>)
      .add("getLongAt0", number_at<std::int64_t, tag::long_>)
      .add("getFloatAt0", number_at<float, tag::float_>)
      .add("getDoubleAt0", number_at<double, tag::double_>)
      .add("getUTF8At0", text_at)
      .add("getStringAt0", string_at)
      .add("getClassAt0", class_at)
      .add("getClassAtIfLoaded0", class_if_loaded)
      .add("getFieldAt0", member_at)
      .add("getFieldAtIfLoaded0", member_if_loaded)
      .add("getMethodAt0", member_at)
      .add("getMethodAtIfLoaded0", member_if_loaded)
      .add("getMemberRefInfoAt0", member_names_at)
      .add("getNameAndTypeRefInfoAt0", name_and_type_at)
      .add("getNameAndTypeRefIndexAt0", name_and_type_index_at)
      .add("getClassRefIndexAt0",
           [](ref handle, std::int32_t index) -> std::int32_t { return member_entry(handle, index).link(0); });
}

}  // namespace polyjvm::jdk::reflect
