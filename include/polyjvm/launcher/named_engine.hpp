#pragma once

#include <boost/core/demangle.hpp>
#include <memory>
#include <string>
#include <typeinfo>

#include "polyjvm/interpreter/engine.hpp"
#include "polyjvm/runtime/options.hpp"

namespace polyjvm {

/// One choice of policies that a launcher offers, under the names that `--dispatch` and `--loop` take.
struct named_engine {
  std::string dispatch;
  std::string loop;
  std::unique_ptr<interpreter::engine> (*make)();
  void (*add_observer)(options&) = [](options& /*settings*/) {};

  template <class Vm>
  static named_engine of() {
    return {name_of(typeid(typename Vm::dispatch_type)), name_of(typeid(typename Vm::loop_type)), &Vm::make_engine,
            &Vm::add_observer};
  }

  /// The C++ name, without namespaces or template arguments.
  [[gnu::noinline, gnu::cold]] static std::string name_of(const std::type_info& policy) {
    std::string name = boost::core::demangle(policy.name());
    name = name.substr(0, name.find('<'));
    return name.substr(name.rfind(':') + 1);
  }
};

}  // namespace polyjvm
