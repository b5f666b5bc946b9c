// The host's side of a call: from C++ types to a descriptor, and from C++ values to the machine's.
#pragma once

#include <array>
#include <boost/hana/fold_left.hpp>
#include <boost/hana/plus.hpp>
#include <boost/hana/string.hpp>
#include <boost/hana/tuple.hpp>
#include <concepts>

#include "polyjvm/embed/machine.hpp"
#include "polyjvm/native/primitive.hpp"

namespace polyjvm::embed {

template <class T>
concept text_argument = std::convertible_to<const T&, std::string_view> && !std::is_null_pointer_v<T>;

template <class T>
concept argument_type = java_primitive<T> || text_argument<T>;

template <class T>
concept result_type = java_primitive<T> || std::same_as<T, std::string> || std::is_void_v<T>;

/// The field descriptor (JVMS 4.3.2) for `T`, as a `hana::string`.
template <class T>
constexpr auto type_descriptor() {
  if constexpr (std::is_void_v<T>) {
    return boost::hana::string_c<'V'>;
  } else if constexpr (java_primitive<T>) {
    return boost::hana::string_c<primitive_kind<T>>;
  } else {
    return BOOST_HANA_STRING("Ljava/lang/String;");
  }
}

/// JVMS 4.3.3
template <class Result, class... Arguments>
inline constexpr std::string_view method_descriptor =
    boost::hana::fold_left(
        boost::hana::make_tuple(type_descriptor<Arguments>()..., boost::hana::string_c<')'>, type_descriptor<Result>()),
        boost::hana::string_c<'('>, boost::hana::plus)
        .c_str();

template <argument_type T>
argument_value to_argument(const T& value) {
  if constexpr (java_primitive<T>) {
    return to_slot(value);
  } else {
    return std::string_view{value};
  }
}

template <result_type Result, argument_type... Arguments>
Result typed_call(machine& vm, std::string_view class_name, std::string_view method_name, const Arguments&... values) {
  const std::array<argument_value, sizeof...(values)> arguments{to_argument(values)...};
  result_value result = vm.call({class_name, method_name, method_descriptor<Result, Arguments...>, arguments});
  if constexpr (java_primitive<Result>) {
    return from_slot<Result>(std::get<slot>(result));
  } else if constexpr (!std::is_void_v<Result>) {
    return std::get<std::string>(std::move(result));
  }
}

}  // namespace polyjvm::embed
