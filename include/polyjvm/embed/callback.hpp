// A C++ callable as the body of a native method.
#pragma once

#include <functional>
#include <tuple>

#include "polyjvm/embed/typed_call.hpp"

namespace polyjvm::embed {

/// What holds a parameter's value during the call: a view needs something to look at.
template <class T>
struct holder : std::type_identity<T> {};
template <>
struct holder<std::string_view> : std::type_identity<std::string> {};
template <class T>
  requires(!std::same_as<T, bool>)
struct holder<std::span<const T>> : std::type_identity<std::vector<T>> {};

template <class Parameter>
using held = typename holder<std::remove_cvref_t<Parameter>>::type;

template <class Callable>
concept has_one_signature = requires { std::function{std::declval<Callable>()}; };

template <class Pointer>
inline constexpr bool is_leaf = false;
template <class Result, java_primitive... Parameters>
inline constexpr bool is_leaf<Result (*)(Parameters...) noexcept> = std::is_void_v<Result> || java_primitive<Result>;

template <class Callable, class Signature = decltype(std::function{std::declval<Callable>()})>
class callback;

template <class Callable, class Result, class... Parameters>
class callback<Callable, std::function<Result(Parameters...)>> final : public host_function {
  using result_type = std::remove_cvref_t<Result>;

 public:
  static constexpr bool is_sound =
      (std::is_void_v<Result> || passable<result_type>) && (... && receivable<held<Parameters>>);

  static constexpr std::string_view descriptor() { return method_descriptor<result_type, held<Parameters>...>; }

  explicit callback(Callable body) : body_(std::move(body)) {}

  slot run(context at, const slot* values) override {
    return run(at, values, std::index_sequence_for<Parameters...>{});
  }

 private:
  template <std::size_t... Index>
  slot run(context at, [[maybe_unused]] const slot* values, std::index_sequence<Index...> /*indices*/) {
    std::tuple<held<Parameters>...> taken{java_type<held<Parameters>>::from_java(at, values[Index])...};
    if constexpr (std::is_void_v<Result>) {
      at.vm.step_outside(at.self, [&] { std::apply(body_, std::move(taken)); });
      return 0;
    } else {
      std::optional<result_type> result;
      at.vm.step_outside(at.self, [&] { result.emplace(std::apply(body_, std::move(taken))); });
      // Without a result, the step has thrown.
      return argument{java_type<result_type>::to_java(at, *result)}.bits();
    }
  }

  Callable body_;
};

}  // namespace polyjvm::embed
