// Shortcuts for Integer and Long.
#pragma once

#include <charconv>

#include "polyjvm/jdk/intrinsics/text.hpp"

namespace polyjvm::jdk::intrinsics {

class decimal {
 public:
  [[gnu::noinline]] explicit decimal(std::int64_t value)
      : size_(std::to_chars(digits_.data(), digits_.data() + digits_.size(), value).ptr - digits_.data()) {}

  byte_span bytes() const {
    return {reinterpret_cast<const std::uint8_t*>(digits_.data()), static_cast<std::size_t>(size_)};
  }
  std::int32_t size() const { return static_cast<std::int32_t>(size_); }

 private:
  std::array<char, sizeof "-9223372036854775808"> digits_{};
  std::ptrdiff_t size_;
};

template <class T>
struct integer_shortcuts {
  using bits = std::make_unsigned_t<T>;

  static int bit_count(bits value) { return std::popcount(value); }
  static int leading_zeros(bits value) { return std::countl_zero(value); }
  static int trailing_zeros(bits value) { return std::countr_zero(value); }
  static std::int32_t text_size(T value) { return decimal{value}.size(); }
  static std::optional<object*> to_text(thread& self, T value) { return try_new_string(self, decimal{value}.bytes()); }

  /// Returns where the digits start.
  static std::optional<std::int32_t> write_before(T value, std::int32_t end, object& target) {
    const decimal text{value};
    auto* place = end >= 0 ? range_of<std::uint8_t>(target, end - text.size(), text.size()) : nullptr;
    if (place == nullptr) return std::nullopt;
    std::memcpy(place, text.bytes().data(), text.bytes().size());
    return end - text.size();
  }

  [[gnu::cold]] static void bind(native_table& natives, const char* box, const char* to_int, const char* to_string,
                                 const char* into_bytes) {
    natives.in("jdk/internal/util/DecimalDigits")
        .add_shortcut("stringSize", to_int, shortcut_of<text_size>)
        .add_shortcut("uncheckedGetCharsLatin1", into_bytes, shortcut_of<write_before>);
    natives.in(box)
        .add_shortcut("bitCount", to_int, shortcut_of<bit_count>)
        .add_shortcut("numberOfLeadingZeros", to_int, shortcut_of<leading_zeros>)
        .add_shortcut("numberOfTrailingZeros", to_int, shortcut_of<trailing_zeros>)
        .add_shortcut("stringSize", to_int, shortcut_of<text_size>)
        .add_shortcut("toString", to_string, shortcut_of<to_text>)
        .add_shortcut("getChars", into_bytes, shortcut_of<write_before>);
  }
};

[[gnu::cold]] inline void bind_numbers(native_table& natives) {
  integer_shortcuts<std::int32_t>::bind(natives, "java/lang/Integer", "(I)I", "(I)Ljava/lang/String;", "(II[B)I");
  integer_shortcuts<std::int64_t>::bind(natives, "java/lang/Long", "(J)I", "(J)Ljava/lang/String;", "(JI[B)I");
}

}  // namespace polyjvm::jdk::intrinsics
