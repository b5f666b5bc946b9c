#pragma once

#include "polyjvm/runtime/observer.hpp"
#include "polyjvm/runtime/options.hpp"
#include "polyjvm/support/linkage.hpp"

#ifndef POLYJVM_SEPARATE_CORE
#include "polyjvm/observe/profiler.hpp"
#endif

namespace polyjvm::observe {

POLYJVM_CORE std::shared_ptr<policy> make_profiler(const options& settings);

/// Writes what `--profile` does to `options::profile_file`, when the VM is destroyed.
struct profile : policy {
  static std::shared_ptr<policy> make(const options& settings) { return make_profiler(settings); }
};

}  // namespace polyjvm::observe
