// The C++ types that are Java's primitives.
#pragma once

#include <cstdint>
#include <type_traits>

namespace polyjvm {

/// The descriptor letter for `T`, or 0.
template <class T>
inline constexpr char primitive_kind = [] {
  if constexpr (std::is_same_v<T, bool>) {
    return 'Z';
  } else if constexpr (std::is_same_v<T, char16_t>) {
    return 'C';
  } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
    return sizeof(T) == 4 ? 'F' : 'D';
  } else if constexpr (std::is_integral_v<T> && std::is_signed_v<T> && !std::is_same_v<T, char>) {
    return " BS I   J"[sizeof(T)];
  } else {
    return '\0';
  }
}();

template <class T>
concept java_primitive = (primitive_kind<T> != 0);

}  // namespace polyjvm
