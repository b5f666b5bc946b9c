// Moves, arithmetic and conversions.
#pragma once

#include <cmath>
#include <limits>

#include "polyjvm/interpreter/machine.hpp"

namespace polyjvm::interpreter::ops {

/// A slot, whatever it holds, or a constant.
template <value_type Type, form Source>
struct move : op_traits<{family::move, Type, Source}, size_with_c<Type, Source>> {
  [[gnu::always_inline]] static flow exec(machine& m) { return m.result(m.read_c<cpp_type<Type>, Source>()); }
};

struct load_far : op_traits<family::load_far> {
  [[gnu::always_inline]] static flow exec(machine& m) { return m.result(m.read<slot>(m.pc->c)); }
};

struct store_far : op_traits<family::store_far> {
  [[gnu::always_inline]] static flow exec(machine& m) {
    store(m.frame + m.pc->c, m.read<slot>(m.pc->b));
    return flow::next;
  }
};

/// Integers wrap around, which in C++ only unsigned ones do.
template <class T>
[[gnu::always_inline]] inline auto wrapping(T value) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<std::make_unsigned_t<T>>(value);
  } else {
    return value;
  }
}

template <family Operation, class T>
[[gnu::always_inline]] inline auto compute(T left, T right) {
  using enum family;
  constexpr int shift_mask = 8 * sizeof(T) - 1;
  if constexpr (Operation == add) return T(wrapping(left) + wrapping(right));
  if constexpr (Operation == subtract) return T(wrapping(left) - wrapping(right));
  if constexpr (Operation == multiply) return T(wrapping(left) * wrapping(right));
  if constexpr (Operation == divide) return std::is_integral_v<T> && right == -1 ? T(0 - wrapping(left)) : left / right;
  if constexpr (Operation == remainder) return right == -1 ? T{} : left % right;
  if constexpr (Operation == shift_left) return T(wrapping(left) << (right & shift_mask));
  if constexpr (Operation == shift_right) return left >> (right & shift_mask);
  if constexpr (Operation == shift_right_unsigned) return T(wrapping(left) >> (right & shift_mask));
  if constexpr (Operation == bit_and) return left & right;
  if constexpr (Operation == bit_or) return left | right;
  if constexpr (Operation == bit_xor) return left ^ right;
  if constexpr (Operation == minimum) return left < right ? left : right;
  if constexpr (Operation == maximum) return left < right ? right : left;
  if constexpr (Operation == compare_nan_less) return int{left > right} - int{!(left >= right)};
  if constexpr (Operation == compare_nan_greater) return int{!(left <= right)} - int{left < right};
}

template <family Operation, value_type Type, form Left, form Right>
struct binary : op_traits<{Operation, Type, Left, Right}, size_with_c<Type, Right>> {
  using T = cpp_type<Type>;

  [[gnu::always_inline]] static flow exec(machine& m) {
    const T right = m.read_c<T, Right>();
    if constexpr (std::is_integral_v<T> && (Operation == family::divide || Operation == family::remainder)) {
      if (right == 0) [[unlikely]] {
        return m.raise(trap::zero_divisor);
      }
    }
    return m.result(compute<Operation>(m.read<T, Left>(m.pc->b), right));
  }
};

/// Turns the division by a constant of at least 2 into a multiplication (Granlund and Montgomery, 1994).
struct reciprocal {
  __extension__ using wide = __int128;

  std::int64_t multiplier;  // the low 64 bits
  std::int64_t shift;

  /// For dividends of `bits` bits.
  static reciprocal of(std::int32_t divisor, int bits) {
    const int shift = bits - 1 + static_cast<int>(std::bit_width(static_cast<std::uint32_t>(divisor - 1)));
    return {static_cast<std::int64_t>((wide{1} << shift) / divisor + 1), bits == 64 ? shift - 64 : shift};
  }

  template <class T>
  [[gnu::always_inline]] T divide(T dividend) const {
    if constexpr (sizeof(T) == 4) {
      return static_cast<T>(dividend * multiplier >> shift) - (dividend >> 31);
    } else {
      return ((static_cast<T>(wide{dividend} * multiplier >> 64) + dividend) >> shift) - (dividend >> 63);
    }
  }
};

/// `c` is the divisor, and the extension its `reciprocal`.
template <family Operation, value_type Type, form Left>
struct by_constant : op_traits<{Operation, Type, Left}, sizeof(op) + sizeof(reciprocal)> {
  using T = cpp_type<Type>;

  [[gnu::always_inline]] static flow exec(machine& m) {
    const T dividend = m.read<T, Left>(m.pc->b);
    const T quotient = offset_by<const reciprocal>(m.pc, sizeof(op))->divide(dividend);
    return m.result(Operation == family::divide_by_constant ? quotient : T(dividend - quotient * m.pc->c));
  }
};

/// JVMS 6.5, `d2i`: saturates, and makes NaN zero.
template <class To, class From>
[[gnu::always_inline]] inline To convert(From value) {
  if constexpr (std::is_floating_point_v<From> && std::is_integral_v<To>) {
    using limits = std::numeric_limits<To>;
    if (!(std::fabs(value) < -static_cast<From>(limits::min()))) [[unlikely]] {
      return value > 0 ? limits::max() : value < 0 ? limits::min() : 0;
    }
  }
  return static_cast<To>(value);
}

template <family Operation, class T>
[[gnu::always_inline]] inline auto compute(T value) {
  using enum family;
  if constexpr (Operation == negate) return T(-wrapping(value));
  if constexpr (Operation == absolute && std::is_integral_v<T>) return value < 0 ? T(-wrapping(value)) : value;
  if constexpr (Operation == absolute && !std::is_integral_v<T>) return std::fabs(value);
  if constexpr (Operation == to_int) return convert<std::int32_t>(value);
  if constexpr (Operation == to_long) return convert<std::int64_t>(value);
  if constexpr (Operation == to_float) return convert<float>(value);
  if constexpr (Operation == to_double) return convert<double>(value);
  if constexpr (Operation == to_byte) return convert<std::int8_t>(value);
  if constexpr (Operation == to_char) return convert<std::uint16_t>(value);
  if constexpr (Operation == to_short) return convert<std::int16_t>(value);
}

template <family Operation, value_type Type, form Source>
struct unary : op_traits<{Operation, Type, Source}> {
  [[gnu::always_inline]] static flow exec(machine& m) {
    return m.result(compute<Operation>(m.read<cpp_type<Type>, Source>(m.pc->b)));
  }
};

template <form Source>
struct square_root : op_traits<{family::square_root, value_type::f64, Source}> {
  [[gnu::always_inline]] static flow exec(machine& m) {
    const auto value = m.read<double, Source>(m.pc->b);
    // With a negative argument ruled out, the compiler needs no call that sets errno.
    return m.result(__builtin_isless(value, 0.0) ? std::numeric_limits<double>::quiet_NaN() : std::sqrt(value));
  }
};

}  // namespace polyjvm::interpreter::ops
