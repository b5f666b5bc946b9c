// The grammar of text in a class file: modified UTF-8 (JVMS 4.4.7), names (4.2) and descriptors (4.3).
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "polyjvm/classfile/java_text.hpp"

namespace polyjvm::verify {

inline constexpr std::size_t max_dimensions = 255;

/// Before version 48 a character could take more bytes than it needs.
inline bool is_modified_utf8(std::string_view text, bool allow_overlong = false) {
  if (text.find('\0') != std::string_view::npos) return false;
  if (classfile::is_ascii(text)) return true;
  for (std::size_t next = 0; next < text.size();) {
    const auto lead = static_cast<std::uint8_t>(text[next++]);
    const int length = std::countl_one(lead);
    if (length == 0) continue;
    if (length != 2 && length != 3) return false;
    unsigned point = lead & (0x7FU >> length);
    for (int missing = length - 1; missing > 0; --missing) {
      if (next == text.size() || (text[next] & 0xC0) != 0x80) return false;
      point = point << 6 | (static_cast<unsigned>(text[next++]) & 0x3FU);
    }
    const bool is_shortest = length == 2 ? point == 0 || point >= 0x80 : point >= 0x800;
    if (!is_shortest && !allow_overlong) return false;
  }
  return true;
}

/// Names and descriptors, by the rules of one class file version.
class name_grammar {
 public:
  constexpr explicit name_grammar(int major_version) : needs_identifiers_(major_version < 49) {}

  bool is_field_name(std::string_view text) const { return is_name(text, separator | slash); }

  bool is_method_name(std::string_view text) const {
    return is_name(text, separator | slash | angle_bracket) || text == "<init>" || text == "<clinit>";
  }

  /// In internal form; an array's name is its descriptor.
  bool is_class_name(std::string_view text) const {
    return text.starts_with('[') ? is_field_descriptor(text) : is_binary_name(text);
  }

  bool is_field_descriptor(std::string_view text) const { return skip_field_type(text) && text.empty(); }

  bool is_method_descriptor(std::string_view text) const {
    if (!text.starts_with('(')) return false;
    text.remove_prefix(1);
    while (!text.starts_with(')')) {
      if (!skip_field_type(text)) return false;
    }
    return text == ")V" || is_field_descriptor(text.substr(1));
  }

 private:
  static constexpr std::uint8_t separator = 1;
  static constexpr std::uint8_t slash = 2;
  static constexpr std::uint8_t angle_bracket = 4;
  static constexpr std::uint8_t punctuation = 8;  // the ASCII that no Java identifier holds

  static constexpr std::array<std::uint8_t, 256> character_groups = [] {
    std::array<std::uint8_t, 256> groups{};
    for (std::size_t each = 0; each < 0x80; ++each) {
      const bool is_letter = (each | 0x20) >= 'a' && (each | 0x20) <= 'z';
      if (!is_letter && (each < '0' || each > '9') && each != '_' && each != '$') groups[each] = punctuation;
    }
    groups['.'] = groups[';'] = groups['['] = separator;
    groups['<'] = groups['>'] = angle_bracket | punctuation;
    groups['/'] = slash;
    return groups;
  }();

  bool is_name(std::string_view text, unsigned forbidden) const {
    if (text.empty()) return false;
    if (needs_identifiers_ && text.front() >= '0' && text.front() <= '9') return false;
    unsigned found = 0;
    for (const char each : text) found |= character_groups[static_cast<std::uint8_t>(each)];
    return (found & (needs_identifiers_ ? forbidden | punctuation : forbidden)) == 0;
  }

  bool is_binary_name(std::string_view text) const {
    return is_name(text, separator) && text.front() != '/' && text.back() != '/' &&
           text.find("//") == std::string_view::npos;
  }

  bool skip_field_type(std::string_view& text) const {
    const std::size_t dimensions = text.find_first_not_of('[');
    if (dimensions > max_dimensions) return false;
    const char kind = text[dimensions];
    text.remove_prefix(dimensions + 1);
    if (kind != 'L') return std::string_view{"IZJBCDFS"}.find(kind) != std::string_view::npos;
    const std::size_t end = text.find(';');
    if (end == std::string_view::npos || !is_binary_name(text.substr(0, end))) return false;
    text.remove_prefix(end + 1);
    return true;
  }

  bool needs_identifiers_;
};

/// Whether a class or array can have this name, in internal form.
inline bool is_class_name(std::string_view name) {
  return name.size() <= 0xFFFF && name_grammar{49}.is_class_name(name);
}

}  // namespace polyjvm::verify
