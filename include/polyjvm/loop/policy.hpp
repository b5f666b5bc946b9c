// What a loop policy is: the way that control passes from one op to the next.
#pragma once

#include <concepts>
#include <cstdint>
#include <vector>

#include "polyjvm/support/type_list.hpp"

namespace polyjvm::loop {

/// What stands at the start of each op in memory. The loop chooses its meaning: a number, a label or a function.
using handler_word = std::uintptr_t;

/// Derive from this and add two static templates:
///
///     template <class Program> static std::vector<handler_word> handlers();        // one for each op, in order
///     template <class Program> static void run(typename Program::machine machine, handler_word first);
///
/// `Program::ops` is a `type_list`. `Program::template step<Op>(machine)` runs one op and returns the next one's word.
/// The op `Program::leave` is not run: it ends `run`. A machine's members are its registers; keep its address from
/// escaping, or they will live in memory.
struct policy {
  using category = policy;
};

namespace detail {

struct example_program {
  struct machine {};
  struct leave {};
  using ops = type_list<leave>;
};

}  // namespace detail

template <class Loop>
concept loop_policy = std::derived_from<Loop, policy> && requires(detail::example_program::machine machine) {
  { Loop::template handlers<detail::example_program>() } -> std::same_as<std::vector<handler_word>>;
  Loop::template run<detail::example_program>(machine, handler_word{});
};

}  // namespace polyjvm::loop
