#pragma once

#include "polyjvm/runtime/observer.hpp"
#include "polyjvm/runtime/options.hpp"
#include "polyjvm/support/linkage.hpp"

#ifndef POLYJVM_SEPARATE_CORE
#include "polyjvm/observe/tracer.hpp"
#endif

namespace polyjvm::observe {

POLYJVM_CORE std::shared_ptr<policy> make_tracer(const options& settings);

/// Prints what `--trace` does, for the methods that `options::trace_pattern` matches.
struct trace : policy {
  static std::shared_ptr<policy> make(const options& settings) { return make_tracer(settings); }
};

}  // namespace polyjvm::observe
