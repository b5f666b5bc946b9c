// A complete `java` command.
#pragma once

#include <array>
#include <span>

#include "polyjvm/launcher/named_engine.hpp"
#include "polyjvm/support/linkage.hpp"

#ifndef POLYJVM_SEPARATE_CORE
#include "polyjvm/launcher/run.hpp"
#endif

namespace polyjvm {

namespace launcher {
POLYJVM_CORE int run(int argc, const char* const* argv, std::span<const named_engine> engines);
}  // namespace launcher

/// Obeys `java`'s command line and returns the exit status. `--dispatch` and `--loop` choose among the engines, of
/// which the last is the default.
///
/// This is for `main` to call, once. Unlike a `vm`, it owns the process: it lets Java handle signals, leaves the VM's
/// memory for the system to free, and exits by itself if a Java thread cannot be stopped.
inline int launch(int argc, const char* const* argv, std::span<const named_engine> engines) {
  return launcher::run(argc, argv, engines);
}

/// The same with the policies of one `vm` or several. A policy is chosen by its C++ name, without namespace and
/// template arguments; to give it another, derive from it.
template <class Vm, class... OtherVms>
int launch(int argc, const char* const* argv) {
  return launch(argc, argv, std::array{named_engine::of<Vm>(), named_engine::of<OtherVms>()...});
}

}  // namespace polyjvm
