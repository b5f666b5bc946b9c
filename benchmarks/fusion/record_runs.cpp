// A `java` that samples which runs of ops a program executes, for scripts/choose_fusions.py. At its end it writes to
// standard error one line for each run, from a jump's target to the next jump: "run", its count, and its ops' types.
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdio>
#include <mutex>
#include <polyjvm/polyjvm.hpp>
#include <random>
#include <source_location>

namespace {

namespace pj = polyjvm;

struct run_counts {
  std::mutex mutex;
  boost::unordered_flat_map<std::vector<const char*>, std::uint64_t> counts;

  ~run_counts() {
    for (const auto& [ops, count] : counts) {
      std::fprintf(stderr, "run\t%llu", static_cast<unsigned long long>(count));
      for (const char* each : ops) std::fprintf(stderr, "\t%s", each);
      std::fputc('\n', stderr);
    }
  }
};

run_counts all_runs;

[[gnu::noinline]] void record(const char* op, bool ends_run) {
  thread_local std::minstd_rand random;
  thread_local std::uint32_t runs_to_skip = 0;
  if (runs_to_skip > 0) {
    runs_to_skip -= ends_run ? 1 : 0;
    return;
  }
  thread_local std::vector<const char*> current;
  current.push_back(op);
  if (!ends_run) return;
  runs_to_skip = random() % 128;
  const std::lock_guard lock{all_runs.mutex};
  ++all_runs.counts[current];
  current.clear();
}

template <class Op>
constexpr const char* name_of() {
  return std::source_location::current().function_name();
}

/// Runs only the first part of a fused op, so that the record does not depend on today's choice.
template <class Program>
struct recording : Program {
  template <class Op>
  [[gnu::always_inline]] static pj::loop::handler_word step(typename Program::machine& machine) {
    if constexpr (requires { typename Op::parts; }) {
      return step<pj::type_at<typename Op::parts, 0>>(machine);
    } else {
      const auto* following = pj::offset_by<const pj::interpreter::op>(machine.pc, Op::size);
      const pj::loop::handler_word next = Program::template step<Op>(machine);
      record(name_of<Op>(), machine.pc != following);
      return next;
    }
  }
};

struct recording_loop : pj::loop::switch_case {
  template <class Program>
  static void run(typename Program::machine start, pj::loop::handler_word first) {
    switch_case::run<recording<Program>>(start, first);
  }
};

}  // namespace

int main(int argc, char** argv) { return pj::launch<pj::vm<recording_loop>>(argc, argv); }
