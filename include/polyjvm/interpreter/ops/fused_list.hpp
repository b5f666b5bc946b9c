// The fused ops, most useful first. Written by scripts/choose_fusions.py; see docs/performance.md.
#pragma once

#include "polyjvm/interpreter/ops/fused.hpp"
#include "polyjvm/interpreter/ops/list.hpp"

namespace polyjvm::interpreter::ops {

template <class Dispatch>
using fused_ops = type_list<>;

}  // namespace polyjvm::interpreter::ops
