#pragma once

#include <numeric>
#include <type_traits>

#include "polyjvm/loop/policy.hpp"
#include "polyjvm/loop/repeat.hpp"

namespace polyjvm::loop {

/// One `switch` in a loop; an op's word is its number. All ops share one indirect jump.
struct switch_case : policy {
  template <class Program>
  static std::vector<handler_word> handlers() {
    static_assert(Program::ops::size <= most_ops);
    std::vector<handler_word> numbers(Program::ops::size);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
  }

  template <class Program>
  [[gnu::noinline]] static void run(typename Program::machine start, handler_word next) {
    typename Program::machine machine = start;
    for (;;) {
      switch (next) {
#define POLYJVM_CASE(number)                                       \
  case number:                                                     \
    if constexpr ((number) < Program::ops::size) {                 \
      using op = type_at<typename Program::ops, number>;           \
      if constexpr (std::is_same_v<op, typename Program::leave>) { \
        return;                                                    \
      } else {                                                     \
        next = Program::template step<op>(machine);                \
        continue;                                                  \
      }                                                            \
    }                                                              \
    __builtin_unreachable();
        POLYJVM_REPEAT(POLYJVM_CASE)
#undef POLYJVM_CASE
        default: __builtin_unreachable();
      }
    }
  }
};

}  // namespace polyjvm::loop
