// Branches, switches, and the ways into the core.
#pragma once

#include "polyjvm/interpreter/machine.hpp"

namespace polyjvm::interpreter::ops {

template <family Condition, class T>
[[gnu::always_inline]] inline bool holds(T left, T right) {
  using enum family;
  if constexpr (Condition == if_equal) return left == right;
  if constexpr (Condition == if_not_equal) return left != right;
  if constexpr (Condition == if_less) return left < right;
  if constexpr (Condition == if_greater_equal) return left >= right;
  if constexpr (Condition == if_greater) return left > right;
  if constexpr (Condition == if_less_equal) return left <= right;
  if constexpr (Condition == unless_less) return !(left < right);
  if constexpr (Condition == unless_greater_equal) return !(left >= right);
  if constexpr (Condition == unless_greater) return !(left > right);
  if constexpr (Condition == unless_less_equal) return !(left <= right);
}

/// Compares `a` with `b`.
template <family Condition, value_type Type, form Left, form Right>
struct branch : op_traits<{Condition, Type, Left, Right}> {
  using T = cpp_type<Type>;

  [[gnu::always_inline]] static flow exec(machine& m) {
    return holds<Condition>(m.read<T, Left>(m.pc->a), m.read<T, Right>(m.pc->b)) ? m.jump(m.pc->c) : flow::next;
  }
};

struct jump : op_traits<family::jump> {
  [[gnu::always_inline]] static flow exec(machine& m) { return m.jump(m.pc->c); }
};

/// `b` is the key and `c` the default. The number of cases follows, then the lowest key and a distance for each.
template <form Key>
struct table_switch : op_traits<{family::table_switch, 0, Key}> {
  [[gnu::always_inline]] static flow exec(machine& m) {
    const auto* words = reinterpret_cast<const std::int32_t*>(m.pc + 1);
    const std::uint32_t index = m.read<std::uint32_t, Key>(m.pc->b) - static_cast<std::uint32_t>(words[1]);
    return m.jump(index < static_cast<std::uint32_t>(words[0]) ? words[2 + index] : m.pc->c);
  }
};

/// Likewise, with a sorted key and distance for each of at least one case.
struct lookup_switch : op_traits<family::lookup_switch> {
  [[gnu::always_inline]] static flow exec(machine& m) {
    const auto* words = reinterpret_cast<const std::int32_t*>(m.pc + 1);
    const auto key = m.read<std::int32_t>(m.pc->b);
    const std::int32_t* pair = words + 1;
    for (std::ptrdiff_t count = words[0]; count > 1; count -= count / 2) {
      if (pair[count / 2 * 2] <= key) pair += count / 2 * 2;
    }
    return m.jump(pair[0] == key ? pair[1] : m.pc->c);
  }
};

/// Counts `c` down, at the entry and the loop heads of baseline code. Racing threads may lose counts.
struct count : op_traits<family::count> {
  [[gnu::always_inline]] static flow exec(machine& m) {
    const auto counter = atomic_at<std::int32_t>(&m.pc->c);
    const std::int32_t left = counter.load(std::memory_order_relaxed);
    if (left <= 0) [[unlikely]] {
      return m.raise(trap::hot);
    }
    counter.store(left - 1, std::memory_order_relaxed);
    return flow::next;
  }
};

/// An op that is all slow path.
template <trap Reason>
struct always_trap : op_traits<{family::always_trap, Reason}> {
  [[gnu::always_inline]] static flow exec(machine& m) { return m.raise(Reason); }
};

/// The core's side of a trap. It leaves the registers in the thread, and returns the word to continue with.
using trap_server = handler_word (*)(thread&);

/// Where `machine::raise` leads. The extension is the `trap_server`.
struct serve_trap : op_traits<family::serve_trap> {
  [[gnu::always_inline]] static handler_word serve(machine& m) {
    m.self->frame = m.frame;
    const handler_word next = m.pc->extension<trap_server>()(*m.self);
    m.pc = static_cast<const op*>(m.self->pc);
    m.frame = m.self->frame;
    m.integer = m.self->result;
    m.single = from_slot<float>(m.integer);
    m.real = from_slot<double>(m.integer);
    return next;
  }
};

/// The return address of a method that C++ called.
struct leave : op_traits<family::leave> {};

}  // namespace polyjvm::interpreter::ops
