// Runs a recording from `polyjvm --record=FILE` through dispatch policies, with no JDK, and prints a table.
#include <cinttypes>
#include <polyjvm/testing/replay.hpp>

#include "custom/method_cache.hpp"
#include "launcher/engines.hpp"

namespace {

struct contender {
  std::string name;
  pj::testing::replay_result (*replay)(pj::byte_span recording);

  template <class Policy>
  static contender of() {
    return {pj::named_engine::name_of(typeid(Policy)), &pj::testing::replay<Policy>};
  }
};

std::vector<contender> choose_contenders(std::span<char*> names) {
  std::vector<contender> all;
  boost::hana::for_each(built_in::policies,
                        [&]<class Policy>(boost::hana::basic_type<Policy>) { all.push_back(contender::of<Policy>()); });
  all.push_back(contender::of<method_cache>());  // a line like this adds a policy of your own

  std::vector<contender> chosen;
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(all, name, &contender::name);
    if (found == all.end()) throw std::runtime_error{pj::concat({"unknown dispatch policy '", name, "'"})};
    chosen.push_back(*found);
  }
  return names.empty() ? all : chosen;
}

void print_heading(const pj::testing::replay_result& result) {
  std::printf("%" PRIu64 " classes, %" PRIu64 " sites, %" PRIu64 " calls%s\n", result.classes, result.sites,
              result.calls, result.is_whole_run ? "" : ", up to the recording's size limit");
  std::printf("%-20s %8s %12s %12s %13s %9s %8s\n", "policy", "ns/call", "hits", "misses", "search steps", "table KB",
              "link ms");
}

void print_row(const std::string& name, const pj::testing::replay_result& result) {
  const auto calls = static_cast<double>(std::max<std::uint64_t>(result.calls, 1));
  std::printf("%-20s %8.2f %12" PRIu64 " %12" PRIu64 " %13" PRIu64 " %9zu %8.1f\n", name.c_str(),
              result.select_seconds * 1e9 / calls, result.cache_hits, result.cache_misses, result.search_steps,
              result.table_bytes / 1024, result.link_seconds * 1e3);
  std::fflush(stdout);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2 || argv[1][0] == '-') throw std::runtime_error{"usage: replay FILE [POLICY ...]"};
  const std::vector<contender> contenders = choose_contenders({argv + 2, argv + argc});
  const pj::mapping file = pj::mapping::of_file(argv[1]);
  for (const contender& each : contenders) {
    const pj::testing::replay_result result = each.replay(file.bytes());
    if (&each == &contenders.front()) print_heading(result);
    print_row(each.name, result);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "Error: %s\n", error.what());
  return 1;
}
