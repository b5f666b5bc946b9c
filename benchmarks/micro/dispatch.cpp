// The microbenchmarks of all policies. scripts/microbench runs them and draws the plots.
#include "../../examples/custom/method_cache.hpp"
#include "../../examples/launcher/engines.hpp"
#include "call.hpp"
#include "look_up.hpp"

namespace {

using polyjvm::named_engine;

/// A policy that the launcher does not have, under the default loop.
template <class Policy>
void add(micro::workshop& shared) {
  const named_engine engine = named_engine::of<polyjvm::vm<Policy>>();
  micro::add_look_ups<Policy>(engine.dispatch);
  micro::add_calls(shared, engine, true);
}

/// These need no engine compiled here: the launcher's serve.
void add_built_in(micro::workshop& shared) {
  boost::hana::for_each(built_in::policies, []<class Policy>(boost::hana::basic_type<Policy>) {
    micro::add_look_ups<Policy>(named_engine::name_of(typeid(Policy)));
  });
  const std::vector<named_engine> engines = built_in::engines<POLYJVM_ENGINES>();
  for (const named_engine& each : engines) micro::add_calls(shared, each, each.loop == engines.back().loop);
}

}  // namespace

int main(int argc, char** argv) {
  micro::workshop shared;
  add_built_in(shared);
  add<method_cache>(shared);  // a line like this adds a policy of your own

  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
