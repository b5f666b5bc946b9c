// The host's side of a call, a construction or a field access.
#pragma once

#include <array>

#include "polyjvm/embed/errors.hpp"
#include "polyjvm/embed/java_type.hpp"

namespace polyjvm::embed {

/// Says what is wrong with the types, which the failure of a concept would bury.
template <class Result, class... Arguments>
constexpr bool check_types() {
  static_assert(
      receivable<Result>,
      "polyjvm: a result is void, a Java primitive, std::string, an instance, or a vector or optional of these");
  constexpr bool all_convert = (... && passable<Arguments>);
  static_assert(
      all_convert,
      "polyjvm: an argument is a Java primitive, a string, an instance, nullptr, or a range or optional of these");
  return receivable<Result> && all_convert;
}

template <class Result, class... Arguments>
inline constexpr bool are_sound_types = check_types<Result, Arguments...>();

/// `Target` is a `query` or a `member_link`.
template <class Result, class Target, class... Arguments>
Result perform(bridge& vm, const Target& target, const Arguments&... values) {
  [[maybe_unused]] std::conditional_t<std::is_void_v<Result>, bool, Result> result{};
  vm.enter([&](thread& self) {
    [[maybe_unused]] const context at{vm, self};
    std::array<argument, sizeof...(values)> converted{argument{java_type<Arguments>::to_java(at, values)}...};
    [[maybe_unused]] const slot bits = vm.perform(self, target, converted);
    if constexpr (!std::is_void_v<Result>) result = java_type<Result>::from_java(at, bits);
  });
  if constexpr (!std::is_void_v<Result>) return result;
}

template <class Result, class... Arguments>
Result perform_named(bridge& vm, use purpose, std::string_view class_name, std::string_view name,
                     const Arguments&... values) {
  if constexpr (are_sound_types<Result, Arguments...>) {
    return perform<Result>(vm, query{purpose, class_name, name, method_descriptor<Result, Arguments...>}, values...);
  } else {
    __builtin_unreachable();  // so that no error follows the assertion's
  }
}

}  // namespace polyjvm::embed

namespace polyjvm {

template <class Signature>
class java_function;

/// A method or constructor that has been looked up once. Copy it and call it from any thread.
template <class Result, class... Arguments>
class java_function<Result(Arguments...)> {
 public:
  java_function(embed::bridge& vm, const embed::query& wanted) : vm_(vm.shared_from_this()) {
    vm.enter([&](thread& self) { target_ = &vm.look_up(self, wanted); });
  }

  Result operator()(const std::remove_cvref_t<Arguments>&... values) const {
    return embed::perform<Result>(*vm_, *target_, values...);
  }

  static constexpr std::string_view descriptor() {
    if constexpr (embed::are_sound_types<Result, std::remove_cvref_t<Arguments>...>) {
      return embed::method_descriptor<Result, std::remove_cvref_t<Arguments>...>;
    } else {
      return {};
    }
  }

 private:
  std::shared_ptr<embed::bridge> vm_;
  const embed::member_link* target_ = nullptr;
};

}  // namespace polyjvm
