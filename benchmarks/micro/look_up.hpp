// The look-up alone, with no interpreter around it: from a receiver's class and a call site to the method.
#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <polyjvm/testing/dispatcher.hpp>

#include "shape.hpp"

namespace micro {

/// Defines and links the classes, and returns the nanoseconds that linking took for each.
double link_all(auto& vm, const testing::outline& classes) {
  for (const testing::class_outline& each : classes) define(vm, each);
  const auto start = std::chrono::steady_clock::now();
  for (java_class* each : vm.classes()) vm.link(*each);
  const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
  return time.count() / static_cast<double>(vm.classes().size());
}

template <class Policy, class Call>
void look_up(benchmark::State& state, const shape& form) {
  const testing::outline classes = form.classes();
  testing::dispatcher<Policy> vm;
  double link_time = link_all(vm, classes);
  for (int attempt = 0; attempt < 2; ++attempt) {
    testing::dispatcher<Policy> other;
    link_time = std::min(link_time, link_all(other, classes));
  }

  const java_class& referenced = vm.named(form.referenced(Call::is_interface));
  auto& site = vm.add_site(referenced, *testing::resolve(referenced, shape::target));
  std::vector<const java_class*> leaves;
  for (int chain = 0; chain < form.receivers; ++chain) leaves.push_back(&vm.named(form.leaf(chain)));
  std::vector<const java_class*> receivers;
  for (const int chain : form.order()) receivers.push_back(leaves[static_cast<std::size_t>(chain)]);

  while (state.KeepRunningBatch(calls_per_batch)) {
    for (const java_class* receiver : receivers) {
      const method* target = vm.template select_as<Call>(site, *receiver);
      benchmark::DoNotOptimize(target);
    }
  }

  for (const java_class* each : leaves) {
    if (vm.select(site, *each) != target_of(*each, site.resolution)) state.SkipWithError("the wrong method");
  }
  state.counters["table_bytes"] = static_cast<double>(vm.table_bytes());
  state.counters["link_ns"] = link_time;
}

template <class Policy>
void add_look_ups(const std::string& policy) {
  for (const shape& form : all_shapes()) {
    const auto name = [&](const char* kind) { return concat({"look_up/", policy, "/", kind, "/", form.label()}); };
    benchmark::RegisterBenchmark(name("virtual").c_str(), look_up<Policy, virtual_call>, form);
    benchmark::RegisterBenchmark(name("interface").c_str(), look_up<Policy, interface_call>, form);
  }
}

}  // namespace micro
