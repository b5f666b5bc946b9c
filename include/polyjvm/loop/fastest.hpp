#pragma once

#include <type_traits>

#include "polyjvm/loop/computed_goto.hpp"
#include "polyjvm/loop/tail_call.hpp"

namespace polyjvm::loop {

/// The default loop for this compiler.
using fastest = std::conditional_t<tail_call::is_guaranteed, tail_call, computed_goto>;

}  // namespace polyjvm::loop
