// The names of enumerators, taken from the compiler's name for a function, so that no second list can go stale.
#pragma once

#include <array>
#include <string_view>
#include <utility>

namespace polyjvm {
namespace detail {

template <auto Value>
constexpr const char* function_name_with() {
  return __PRETTY_FUNCTION__;  // ends in `Value = scope::name]`
}

template <class Enum, std::size_t... Values>
std::string_view enum_name(Enum value, std::index_sequence<Values...> /*values*/) {
  static constexpr std::array names{function_name_with<static_cast<Enum>(Values)>()...};
  std::string_view name = names.at(static_cast<std::size_t>(value));
  name.remove_suffix(1);
  return name.substr(name.rfind(':') + 1);
}

}  // namespace detail

/// For a scoped enumeration whose values count up from 0 and are fewer than `Limit`.
template <std::size_t Limit = 32, class Enum>
std::string_view enum_name(Enum value) {
  return detail::enum_name(value, std::make_index_sequence<Limit>{});
}

}  // namespace polyjvm
