// The call through the interpreter: one turn of a loop that loads a receiver and calls an empty method.
#pragma once

#include <benchmark/benchmark.h>

#include <optional>
#include <polyjvm/polyjvm.hpp>
#include <set>

#include "class_files.hpp"

namespace micro {

/// Keeps the VM of the last benchmark, because a boot takes longer than a quick measurement.
class workshop {
 public:
  /// Returns a VM whose driver for this shape is filled.
  any_vm& prepare(const named_engine& engine, const shape& form) {
    if (written_.insert(form.label()).second) {
      for (const testing::class_outline& each : form.classes()) write_class(folder_, each);
      write_driver(folder_, form);
    }
    if (std::exchange(maker_, engine.make) != engine.make) {
      vm_.emplace(options{.class_path = {folder_.path()}}, engine.make());
    }
    std::string order;
    for (const int chain : form.order()) order += static_cast<char>('0' + chain);
    vm_->call(driver_of(form), "fill", order);
    return *vm_;
  }

  static std::string driver_of(const shape& form) { return classfile::dotted(form.qualified("Driver")); }

 private:
  temporary_folder folder_;
  std::set<std::string> written_;
  decltype(named_engine::make) maker_ = nullptr;
  std::optional<any_vm> vm_;
};

/// The default loop runs every sweep, and the others two shapes.
inline void add_calls(workshop& shared, const named_engine& engine, bool is_default_loop) {
  const auto add = [&](const char* kind, const shape& form) {
    const std::string name = concat({"call/", engine.dispatch, "/", engine.loop, "/", kind, "/", form.label()});
    benchmark::RegisterBenchmark(name.c_str(), [=, &shared](benchmark::State& state) {
      const any_vm& vm = shared.prepare(engine, form);
      const std::string driver = workshop::driver_of(form);
      vm.call(driver, kind);  // one batch makes the loop hot
      while (state.KeepRunningBatch(calls_per_batch)) vm.call(driver, kind);
    });
  };
  add("static", in_turn(1));
  for (const shape& form : is_default_loop ? all_shapes() : std::vector{in_turn(1), at_random(8)}) {
    add("virtual", form);
    add("interface", form);
  }
}

}  // namespace micro
