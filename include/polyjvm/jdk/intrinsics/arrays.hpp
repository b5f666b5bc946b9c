// Shortcuts for java.util.Arrays. One function serves all the overloads of a name, by the array's own element size.
#pragma once

#include "polyjvm/jdk/intrinsics/text.hpp"
#include "polyjvm/jdk/lang/array_copy.hpp"
#include "polyjvm/jdk/misc/unsafe_access.hpp"

namespace polyjvm::jdk::intrinsics {

/// `value` is the whole slot, whose low bytes are the element.
inline std::optional<done> fill_range(thread& self, object& array, std::int32_t begin, std::int32_t end, slot value) {
  const java_class& type = array.type();
  if (begin < 0 || end < begin || end > array.length()) return std::nullopt;
  std::byte* first = lang::element_address(array, begin, type.element_shift);
  const auto count = static_cast<std::size_t>(end - begin);
  if (type.element_kind == 'L') {
    const object* element = object::at(self.base, from_slot<reference>(value));
    if (element != nullptr && !is_subtype(element->type(), *type.component)) return std::nullopt;
    if (element != nullptr) region::mark_cards(first, count * sizeof(reference));
  }
  const auto fill_with = [&]<class T>(T element) { std::fill_n(reinterpret_cast<T*>(first), count, element); };
  switch (type.element_shift) {
    case 0: fill_with(static_cast<std::uint8_t>(value)); break;
    case 1: fill_with(static_cast<std::uint16_t>(value)); break;
    case 2: fill_with(static_cast<std::uint32_t>(value)); break;
    default: fill_with(value);
  }
  return done{};
}

inline std::optional<done> fill(thread& self, object& array, slot value) {
  return fill_range(self, array, 0, array.length(), value);
}

/// For elements that are equal just when their bits are.
inline bool have_same_bits(object& one, object& other) {
  const std::size_t size = static_cast<std::size_t>(one.length()) << one.type().element_shift;
  return one.length() == other.length() &&
         std::memcmp(one.address(object::elements_offset), other.address(object::elements_offset), size) == 0;
}

template <class T>
std::int32_t array_hash(object& array) {
  return polynomial_hash(1, array.elements<const T>());
}

template <class T>
std::optional<std::int32_t> range_hash_as(object& array, std::int32_t start, std::int32_t count, std::uint32_t hash) {
  const T* first = range_of<T>(array, start, count);
  if (first == nullptr) return std::nullopt;
  return polynomial_hash<T>(hash, {first, static_cast<std::size_t>(count)});
}

/// `type` is a code of `newarray`, where that of `boolean` stands for unsigned bytes.
inline std::optional<std::int32_t> range_hash(object& array, std::int32_t start, std::int32_t count, std::uint32_t hash,
                                              std::int32_t type) {
  switch (type) {
    case 4: return range_hash_as<std::uint8_t>(array, start, count, hash);
    case 5: return range_hash_as<char16_t>(array, start, count, hash);
    case 8: return range_hash_as<std::int8_t>(array, start, count, hash);
    case 10: return range_hash_as<std::int32_t>(array, start, count, hash);
    default: return std::nullopt;
  }
}

inline std::optional<object*> copy_of_range(thread& self, object& array, std::int32_t begin, std::int32_t end) {
  if (begin < 0 || end < begin || begin > array.length()) return std::nullopt;
  object* copy = try_allocate_array(self, array.type(), end - begin);
  if (copy != nullptr) lang::copy_elements(array, begin, *copy, 0, std::min(end, array.length()) - begin);
  return unless_null(copy);
}

inline std::optional<object*> copy_of(thread& self, object& array, std::int32_t length) {
  return copy_of_range(self, array, 0, length);
}

/// The index of the first difference, or else the complement of the number of elements left unchecked.
inline std::int32_t mismatch(object* one, std::int64_t offset, object* other, std::int64_t other_offset,
                             std::int32_t length, std::int32_t shift) {
  const std::size_t size = static_cast<std::size_t>(std::max(length, 0)) << shift;
  const std::size_t same = common_prefix(misc::address_in(one, offset), misc::address_in(other, other_offset), size);
  return same < size ? static_cast<std::int32_t>(same >> shift) : ~0;
}

[[gnu::cold]] inline implementation arrays_shortcut_for(const method& target) {
  if (!target.is_public() || !target.descriptor.starts_with("([")) return {};
  int parameters = 0;
  for ([[maybe_unused]] const std::string_view each : classfile::parameters{target.descriptor}) ++parameters;
  const auto is = [&](std::string_view name, int count) { return target.name == name && parameters == count; };
  const bool is_integral = std::string_view{"ZBCSIJ"}.find(target.descriptor[2]) != std::string_view::npos;
  if (is("fill", 2)) return {.shortcut = shortcut_of<fill>};
  if (is("fill", 4)) return {.shortcut = shortcut_of<fill_range>};
  if (is("copyOf", 2)) return {.shortcut = shortcut_of<copy_of>};
  if (is("copyOfRange", 3)) return {.shortcut = shortcut_of<copy_of_range>};
  if (is("equals", 2) && is_integral) return {.shortcut = shortcut_of<have_same_bits>};
  return {};
}

[[gnu::cold]] inline void bind_arrays(native_table& natives) {
  natives.in("java/util/Arrays")
      .add_family(arrays_shortcut_for)
      .add_shortcut<array_hash<std::int8_t>>("hashCode", "([B)I")
      .add_shortcut<array_hash<char16_t>>("hashCode", "([C)I")
      .add_shortcut<array_hash<std::int32_t>>("hashCode", "([I)I");
  natives.in("jdk/internal/util/ArraysSupport")
      .add_shortcut<range_hash>("vectorizedHashCode", "(Ljava/lang/Object;IIII)I")
      .add_shortcut<mismatch>("vectorizedMismatch", "(Ljava/lang/Object;JLjava/lang/Object;JII)I");
}

}  // namespace polyjvm::jdk::intrinsics
