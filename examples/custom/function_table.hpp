// A loop policy of one's own: an op's word is its number, and the loop calls it through a table of functions.
#pragma once

#include <array>
#include <numeric>
#include <polyjvm/loop/policy.hpp>
#include <type_traits>

namespace pj = polyjvm;

struct function_table : pj::loop::policy {
  using word = pj::loop::handler_word;

  template <class Program>
  static std::vector<word> handlers() {
    std::vector<word> numbers(Program::ops::size);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
  }

  template <class Program>
  static void run(typename Program::machine machine, word next) {
    static constexpr auto functions = table_of<Program>(typename Program::ops{});
    while (next != stop) next = functions[next](machine);
  }

 private:
  static constexpr word stop = ~word{0};

  template <class Program, class Op>
  static word perform([[maybe_unused]] typename Program::machine& machine) {
    if constexpr (std::is_same_v<Op, typename Program::leave>) {
      return stop;
    } else {
      return Program::template step<Op>(machine);
    }
  }

  template <class Program, class... Ops>
  static constexpr auto table_of(pj::type_list<Ops...> /*ops*/) {
    return std::array<word (*)(typename Program::machine&), sizeof...(Ops)>{&perform<Program, Ops>...};
  }
};
