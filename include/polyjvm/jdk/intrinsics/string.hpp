// Shortcuts for String. Like all in this folder, they decline whatever is rare or throws.
#pragma once

#include "polyjvm/jdk/intrinsics/text.hpp"

namespace polyjvm::jdk::intrinsics {

/// The library has a flag for a hash of 0, and sets it itself.
/// `String.hashCode` itself is left to be inlined, since it mostly finds the hash in its field.
inline std::int32_t latin1_hash(object& bytes) { return polynomial_hash(0, bytes.elements<const std::uint8_t>()); }

inline bool string_equals(thread& self, object& string, object* other) {
  if (other == &string) return true;
  if (other == nullptr || other->type_id != string.type_id) return false;
  return string_content{string, self.vm.known} == string_content{*other, self.vm.known};
}

inline std::optional<std::int32_t> string_compare(thread& self, object& string, object& other) {
  const string_content left{string, self.vm.known};
  const string_content right{other, self.vm.known};
  if (left.is_latin1 != right.is_latin1) return std::nullopt;
  const std::size_t shorter = std::min(left.bytes.size(), right.bytes.size());
  const std::size_t same = common_prefix(left.bytes.data(), right.bytes.data(), shorter);
  if (same == shorter) return length_of(left) - length_of(right);
  return left.is_latin1 ? left.bytes[same] - right.bytes[same] : left.utf16()[same / 2] - right.utf16()[same / 2];
}

inline std::optional<bool> region_matches(thread& self, object& string, std::int32_t start, object& other,
                                          std::int32_t other_start, std::int32_t count) {
  const string_content left{string, self.vm.known};
  const string_content right{other, self.vm.known};
  if (left.is_latin1 != right.is_latin1 || count < 0) return std::nullopt;
  if (!is_within(start, count, length_of(left)) || !is_within(other_start, count, length_of(right))) return false;
  const int shift = left.is_latin1 ? 0 : 1;
  return std::memcmp(left.bytes.data() + (start << shift), right.bytes.data() + (other_start << shift),
                     static_cast<std::size_t>(count) << shift) == 0;
}

inline std::optional<bool> starts_with_at(thread& self, object& string, object& prefix, std::int32_t start) {
  return region_matches(self, string, start, prefix, 0, length_of({prefix, self.vm.known}));
}

/// `npos` becomes -1.
inline std::int32_t as_index(std::size_t position) { return static_cast<std::int32_t>(position); }

template <bool Backwards>
std::optional<std::int32_t> index_of_character(thread& self, object& string, std::int32_t wanted, std::int32_t start) {
  const string_content text{string, self.vm.known};
  if (wanted >> 16 != 0 || start < 0) return std::nullopt;
  const auto search = [from = static_cast<std::size_t>(start)](auto whole, auto character) {
    return as_index(Backwards ? whole.rfind(character, from) : whole.find(character, from));
  };
  if (!text.is_latin1) return search(text.utf16(), static_cast<char16_t>(wanted));
  return wanted > 0xFF ? -1 : search(as_text(text.bytes), static_cast<char>(wanted));
}

inline std::optional<std::int32_t> first_index_of_character(thread& self, object& string, std::int32_t wanted) {
  return index_of_character<false>(self, string, wanted, 0);
}

template <bool Backwards>
std::optional<std::int32_t> index_of_text(thread& self, object& string, object& other, std::int32_t start) {
  const string_content text{string, self.vm.known};
  const string_content wanted{other, self.vm.known};
  if (text.is_latin1 != wanted.is_latin1 || start < 0) return std::nullopt;
  const auto search = [from = std::min(static_cast<std::size_t>(start), text.size())](auto whole, auto part) {
    return as_index(Backwards ? whole.rfind(part, from) : whole.find(part, from));
  };
  return text.is_latin1 ? search(as_text(text.bytes), as_text(wanted.bytes)) : search(text.utf16(), wanted.utf16());
}

inline std::optional<std::int32_t> first_index_of_text(thread& self, object& string, object& other) {
  return index_of_text<false>(self, string, other, 0);
}

inline std::optional<object*> substring(thread& self, object& string, std::int32_t begin, std::int32_t end) {
  const string_content text{string, self.vm.known};
  if (begin < 0 || end < begin) return std::nullopt;
  if (begin == 0 && end == length_of(text)) return &string;
  return try_new_substring(self, *string.follow(self.vm.known.string_value), text.is_latin1, begin, end - begin);
}

inline std::optional<object*> replace_character(thread& self, object& string, char16_t old_one, char16_t new_one) {
  const string_content text{string, self.vm.known};
  if (!text.is_latin1 || (old_one | new_one) > 0xFF) return std::nullopt;
  if (old_one == new_one || as_text(text.bytes).find(static_cast<char>(old_one)) == std::string_view::npos)
    return &string;
  const std::optional<object*> result = try_new_string(self, text.bytes);
  if (!result) return std::nullopt;
  for (std::uint8_t& each : (*result)->follow(self.vm.known.string_value)->elements<std::uint8_t>()) {
    each = each == old_one ? static_cast<std::uint8_t>(new_one) : each;
  }
  std::atomic_thread_fence(std::memory_order_release);
  return result;
}

[[gnu::cold]] inline void bind_string(native_table& natives) {
  natives.in("java/lang/String")
      .add_shortcut<string_equals>("equals", "(Ljava/lang/Object;)Z")
      .add_shortcut<string_compare>("compareTo", "(Ljava/lang/String;)I")
      .add_shortcut<region_matches>("regionMatches", "(ILjava/lang/String;II)Z")
      .add_shortcut<starts_with_at>("startsWith", "(Ljava/lang/String;I)Z")
      .add_shortcut<first_index_of_character>("indexOf", "(I)I")
      .add_shortcut<index_of_character<false>>("indexOf", "(II)I")
      .add_shortcut<index_of_character<true>>("lastIndexOf", "(II)I")
      .add_shortcut<first_index_of_text>("indexOf", "(Ljava/lang/String;)I")
      .add_shortcut<index_of_text<false>>("indexOf", "(Ljava/lang/String;I)I")
      .add_shortcut<index_of_text<true>>("lastIndexOf", "(Ljava/lang/String;I)I")
      .add_shortcut<substring>("substring", "(II)Ljava/lang/String;")
      .add_shortcut<replace_character>("replace", "(CC)Ljava/lang/String;");
  natives.in("java/lang/StringLatin1").add_shortcut<latin1_hash>("hashCode", "([B)I");
}

}  // namespace polyjvm::jdk::intrinsics
