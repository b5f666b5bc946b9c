#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace polyjvm {

template <class Signature>
class function_ref;

/// A callable passed down by reference, as C++26's `std::function_ref`: no allocation and little to compile.
template <class Result, class... Arguments>
class function_ref<Result(Arguments...)> {
 public:
  template <class Callable>
    requires(!std::is_same_v<Callable, function_ref> && std::is_invocable_r_v<Result, const Callable&, Arguments...>)
  function_ref(const Callable& callable)
      : callable_(std::addressof(callable)), call_([](const void* target, Arguments... arguments) -> Result {
          return (*static_cast<const Callable*>(target))(std::forward<Arguments>(arguments)...);
        }) {}

  Result operator()(Arguments... arguments) const { return call_(callable_, std::forward<Arguments>(arguments)...); }

 private:
  const void* callable_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace polyjvm
