#pragma once

#include "polyjvm/loop/tail_call.hpp"

namespace polyjvm::loop {

/// The default loop. With g++, `computed_goto` runs as fast but takes twice as long to compile; Clang merges its jumps.
using fastest = tail_call;

}  // namespace polyjvm::loop
