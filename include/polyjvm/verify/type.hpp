// Verification types (JVMS 4.10.1.2), each in one word.
#pragma once

#include <bit>
#include <cstdint>

namespace polyjvm::verify::detail {

/// Up to `uninitialised`, the values are the tags of a stack map (JVMS 4.7.4).
enum class type_kind : std::uint8_t {
  top,
  integer,
  float_,
  double_,
  long_,
  null,
  uninitialised_this,
  reference,       // a class, an interface or an array
  uninitialised,   // made by the `new` at some pc
  second_half,     // of a long or double
  return_address,  // out of the subroutine at some pc
  untouched,       // not a value: a local that a subroutine has not written
};

struct type {
  static constexpr std::uint32_t number_limit = 1U << 20;

  constexpr type() = default;
  constexpr type(type_kind kind, std::uint32_t number = 0, std::uint32_t dimensions = 0)
      : bits(number << 12 | dimensions << 4 | static_cast<std::uint32_t>(kind)) {}

  static constexpr type from_bits(std::uint32_t bits) { return std::bit_cast<type>(bits); }

  /// The type on the operand stack of a primitive value with this descriptor letter; `top` for any other letter.
  static constexpr type of_primitive(char letter) {
    switch (letter) {
      case 'B':
      case 'C':
      case 'I':
      case 'S':
      case 'Z': return type_kind::integer;
      case 'F': return type_kind::float_;
      case 'J': return type_kind::long_;
      case 'D': return type_kind::double_;
      default: return type_kind::top;
    }
  }

  constexpr type_kind kind() const { return static_cast<type_kind>(bits & 0xF); }
  constexpr std::uint32_t dimensions() const { return bits >> 4 & 0xFF; }
  /// A pc, or the number that `type_system` gives to a reference's class or to an array's innermost element type.
  constexpr std::uint32_t number() const { return bits >> 12; }
  constexpr type with_dimensions(std::uint32_t count) const { return {kind(), number(), count}; }

  constexpr bool is(type_kind other) const { return kind() == other; }
  constexpr bool is_array() const { return dimensions() != 0; }
  constexpr bool is_wide() const { return is(type_kind::long_) || is(type_kind::double_); }
  constexpr bool is_uninitialised() const { return is(type_kind::uninitialised) || is(type_kind::uninitialised_this); }
  constexpr bool is_initialised_reference() const { return is(type_kind::reference) || is(type_kind::null); }
  constexpr bool is_any_reference() const { return is_initialised_reference() || is_uninitialised(); }
  constexpr std::uint32_t slots() const { return is_wide() ? 2 : 1; }

  constexpr bool operator==(const type&) const = default;

  std::uint32_t bits = 0;
};

}  // namespace polyjvm::verify::detail
