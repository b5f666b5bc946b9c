// The look-up alone, with no interpreter around it: from a receiver's class and a call site to the method.
#include <benchmark/benchmark.h>

#include <polyjvm/dispatch/devirtualize.hpp>
#include <polyjvm/dispatch/inline_cache.hpp>
#include <polyjvm/dispatch/itable.hpp>
#include <polyjvm/dispatch/vtable_search.hpp>
#include <polyjvm/testing/dispatcher.hpp>
#include <random>

using namespace polyjvm;
using namespace polyjvm::dispatch;

namespace {

// Too long for a branch predictor to learn a random order by heart.
constexpr std::size_t calls_per_batch = std::size_t{1} << 16;

std::vector<testing::method_sketch> methods(const char* prefix, int count, unsigned flags = access::public_) {
  std::vector<testing::method_sketch> made;
  for (int number = 0; number < count; ++number) made.push_back({concat({prefix, number}), flags});
  return made;
}

/// An abstract class with three interfaces of four methods, and subclasses that implement those beside some methods of
/// their own. The calls are of a method in the middle.
struct shapes {
  shapes(testing::hierarchy& classes, std::int64_t subclasses) {
    std::vector<java_class*> interfaces;
    std::vector<testing::method_sketch> implemented = methods("helper", 4);
    for (const char* name : {"compare", "draw", "measure"}) {
      interfaces.push_back(&classes.define(
          {.name = name, .flags = testing::public_interface, .methods = methods(name, 4, testing::public_abstract)}));
      std::ranges::copy(methods(name, 4), std::back_inserter(implemented));
    }
    interface = interfaces[1];
    base = &classes.define(
        {.name = "Shape", .flags = testing::public_abstract, .interfaces = interfaces, .methods = methods("base", 8)});
    while (std::ssize(leaves) < subclasses) {
      leaves.push_back(
          &classes.define({.name = concat({"Leaf", leaves.size()}), .super = base, .methods = implemented}));
    }
  }

  std::vector<const java_class*> receivers(bool is_random) const {
    std::mt19937 random{1};
    std::vector<const java_class*> sequence(calls_per_batch);
    for (std::size_t index = 0; index < sequence.size(); ++index) {
      sequence[index] = leaves[(is_random ? random() : index) % leaves.size()];
    }
    return sequence;
  }

  java_class* interface;
  java_class* base;
  std::vector<java_class*> leaves;
};

template <class Policy, class Call>
void look_up(benchmark::State& state) {
  testing::dispatcher<Policy> vm;
  const shapes types{vm, state.range(0)};
  for (java_class* each : types.leaves) vm.link(*each);
  const java_class& referenced = Call::is_interface ? *types.interface : *types.base;
  auto& site = vm.add_site(referenced, *testing::resolve(referenced, "draw2"));
  const std::vector<const java_class*> receivers = types.receivers(state.range(1) != 0);

  while (state.KeepRunningBatch(calls_per_batch)) {
    for (const java_class* receiver : receivers) {
      const method* target = vm.template select_as<Call>(site, *receiver);
      benchmark::DoNotOptimize(target);
    }
  }
  for (const java_class* each : types.leaves) {
    if (vm.select(site, *each) != target_of(*each, site.resolution)) state.SkipWithError("the wrong method");
  }
}

template <class Policy>
void add(const std::string& name) {
  for (auto* each : {benchmark::RegisterBenchmark((name + "/virtual").c_str(), look_up<Policy, virtual_call>),
                     benchmark::RegisterBenchmark((name + "/interface").c_str(), look_up<Policy, interface_call>)}) {
    each->ArgNames({"classes", "random"})->Args({1, 0})->Args({8, 0})->Args({8, 1});
  }
}

}  // namespace

int main(int argc, char** argv) {
  add<linear_search>("linear_search");
  add<vtable_search>("vtable_search");
  add<vtable>("vtable");
  add<itable>("itable");
  add<inline_cache<itable>>("inline_cache");
  add<devirtualize<itable>>("devirtualize");
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
