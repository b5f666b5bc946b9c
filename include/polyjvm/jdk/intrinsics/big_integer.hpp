// Shortcuts for BigInteger's inner loops. A magnitude is an int[] with its most significant word first.
#pragma once

#include "polyjvm/jdk/intrinsics/text.hpp"

namespace polyjvm::jdk::intrinsics {

using word = std::uint32_t;

/// Adds `factor` times the `count` words of `input` to as many of `sum`, and returns the carry.
inline word add_product(word* sum, const word* input, std::int32_t count, word factor) {
  std::uint64_t carry = 0;
  while (count-- > 0) {
    carry += std::uint64_t{input[count]} * factor + sum[count];
    sum[count] = static_cast<word>(carry);
    carry >>= 32;
  }
  return static_cast<word>(carry);
}

/// `offset` counts from the end of `sum`.
inline std::optional<word> multiply_and_add(object& sum, object& input, std::int32_t offset, std::int32_t count,
                                            word factor) {
  const word* words = range_of<word>(input, 0, count);
  if (words == nullptr || !is_within(offset, count, sum.length())) return std::nullopt;
  return add_product(sum.elements<word>().data() + (sum.length() - offset - count), words, count, factor);
}

/// The product goes into `result` if that is large enough, and else into a new array.
inline std::optional<object*> multiply(thread& self, object& left, std::int32_t left_count, object& right,
                                       std::int32_t right_count, object* result) {
  const word* left_words = range_of<word>(left, 0, left_count);
  const word* right_words = range_of<word>(right, 0, right_count);
  if (left_words == nullptr || right_words == nullptr || left_count == 0 || right_count == 0) return std::nullopt;
  const std::int32_t count = left_count + right_count;
  if (result == nullptr || result->length() < count) result = try_allocate_array(self, left.type(), count);
  if (result == nullptr || result == &left || result == &right) return std::nullopt;
  word* product = result->elements<word>().data();
  std::fill_n(product, count, 0);
  for (std::int32_t row = left_count - 1; row >= 0; --row) {
    product[row] = add_product(product + row + 1, right_words, right_count, left_words[row]);
  }
  return result;
}

inline std::optional<object*> square(thread& self, object& value, std::int32_t count, object* result) {
  return multiply(self, value, count, value, count, result);
}

[[gnu::cold]] inline void bind_big_integer(native_table& natives) {
  natives.in("java/math/BigInteger")
      .add_shortcut<multiply>("multiplyToLen", "([II[II[I)[I")
      .add_shortcut<square>("squareToLen", "([II[I)[I")
      .add_shortcut<multiply_and_add>("mulAdd", "([I[IIII)I");
}

}  // namespace polyjvm::jdk::intrinsics
