// Runs a recording through a dispatch policy, with no JDK:
//
//     const auto result = polyjvm::testing::replay<my_policy>(polyjvm::mapping::of_file("javac.calls").bytes());
#pragma once

#include <ctime>

#include "polyjvm/testing/recording.hpp"
#include "polyjvm/testing/trial.hpp"

namespace polyjvm::testing {

struct replay_result {
  bool is_whole_run = false;  // or else the recording ended at its size limit
  std::uint64_t classes = 0;
  std::uint64_t sites = 0;
  std::uint64_t calls = 0;
  std::uint64_t cache_hits = 0;
  std::uint64_t cache_misses = 0;
  std::uint64_t search_steps = 0;
  std::size_t table_bytes = 0;  // at the end, with the sites' data
  double link_seconds = 0;      // CPU time, as is the next
  double select_seconds = 0;
};

namespace detail {

inline double cpu_seconds_of(const auto& work) {
  const auto now = [] {
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
  };
  const double start = now();
  work();
  return now() - start;
}

/// One pass over a recording. Calls are decoded in batches, so that the clock sees the look-ups alone.
template <class Policy>
class player {
  using site = typename dispatcher<Policy>::site;
  using tag = dispatch::recording_format::tag;

 public:
  player(byte_span recording, bool counts) : reader_(recording, vm_), counts_(counts) {}

  replay_result play() {
    std::uint32_t first = 0;
    while ((first = reader_.number()) != tag::end_of_run && first != tag::end_at_limit) take(first);
    flush();
    result_.is_whole_run = first == tag::end_of_run;
    result_.sites = sites_.size();
    result_.table_bytes = vm_.table_bytes();
    if (!std::is_empty_v<typename Policy::site_data>)
      result_.table_bytes += vm_.sites().size() * align_up(sizeof(site::data), 8);
    return result_;
  }

 private:
  static constexpr std::size_t batch_size = 8192;

  void take(std::uint32_t first) {
    if (first >= tag::first_call) return add_call(first - tag::first_call);
    if (first == tag::site_added) {
      const call resolution = reader_.added_site();
      return sites_.push_back(&vm_.add_site(*resolution.referenced, *resolution.resolved));
    }
    flush();
    if (first == tag::class_linked) return link(reader_.linked_class());
    recording_reader::require(first == tag::class_unloaded, "a record is of no known kind");
    unload(reader_.unloaded_class());
  }

  void link(java_class& type) {
    result_.link_seconds += cpu_seconds_of([&] { vm_.link(type); });
    ++result_.classes;
  }

  void unload(java_class& type) {
    for (site*& each : sites_) {
      if (each != nullptr && each->resolution.referenced == &type) each = nullptr;
    }
    vm_.unload(type);
  }

  void add_call(std::size_t number) {
    recording_reader::require(number < sites_.size() && sites_[number] != nullptr, "a site is unknown");
    batch_.emplace_back(sites_[number], &reader_.receiver_at(sites_[number]->resolution));
    if (batch_.size() == batch_size) flush();
  }

  void flush() {
    if (batch_.empty()) return;
    result_.calls += batch_.size();
    if (counts_) {
      count_steps();
    } else {
      result_.select_seconds += cpu_seconds_of([&] {
        for (const auto& [at, receiver] : batch_) last_target_ = vm_.select(*at, *receiver);
      });
    }
    batch_.clear();
  }

  void count_steps() {
    const auto count = [&](std::string_view counter, const auto& /*detail*/) {
      if (counter == dispatch::cache_hit) ++result_.cache_hits;
      if (counter == dispatch::cache_miss) ++result_.cache_misses;
      if (counter == dispatch::search_step) ++result_.search_steps;
    };
    for (const auto& [at, receiver] : batch_) {
      expect_target(vm_, "select", vm_.select(*at, *receiver, count), *receiver, at->resolution);
    }
  }

  dispatcher<Policy> vm_;
  recording_reader reader_;
  bool counts_;
  std::vector<site*> sites_;  // null once the class that a site names is unloaded
  std::vector<std::pair<site*, const java_class*>> batch_;
  const method* volatile last_target_ = nullptr;
  replay_result result_;
};

}  // namespace detail

/// Plays the recording twice: once to count steps and check each answer, and once for the times. Throws `wrong_answer`,
/// or `std::runtime_error` if the recording is damaged.
template <dispatch::dispatch_policy Policy>
replay_result replay(byte_span recording) {
  replay_result result = std::make_unique<detail::player<Policy>>(recording, true)->play();
  const replay_result timed = std::make_unique<detail::player<Policy>>(recording, false)->play();
  result.link_seconds = timed.link_seconds;
  result.select_seconds = timed.select_seconds;
  return result;
}

}  // namespace polyjvm::testing
