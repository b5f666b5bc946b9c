// Superinstructions: runs of ops with no dispatch between them.
//
// Fusing changes only the first op's handler. The others stay in place with their operands and handlers, so a jump, a
// trap or a return can still go on in the middle of a run.
#pragma once

#include "polyjvm/interpreter/machine.hpp"

namespace polyjvm::interpreter::ops {

template <class First, class... Rest>
struct fused {
  using parts = type_list<First, Rest...>;
  using tail = std::conditional_t<sizeof...(Rest) == 1, type_at<parts, 1>, fused<Rest...>>;
  static constexpr std::size_t size = tail::size;  // `exec` ends at the last op

  [[gnu::always_inline]] static flow exec(machine& m) {
    if (First::exec(m) != flow::next) return flow::elsewhere;
    m.pc = offset_by<const op>(m.pc, First::size);
    return tail::exec(m);
  }
};

}  // namespace polyjvm::interpreter::ops
