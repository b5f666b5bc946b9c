// Times the crossings between C++ and Java in the same way for each VM, and prints them as lines of `name nanoseconds`.
#pragma once

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <stdexcept>
#include <string>
#include <vector>

inline double nanoseconds_on(clockid_t clock) {
  timespec now{};
  ::clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

/// The median of several batches, in the calling thread's CPU time. `batch` returns how many crossings it has made.
inline void report(const char* name, int count, auto batch) {
  std::vector<double> times(9);
  for (double& each : times) {
    const double start = nanoseconds_on(CLOCK_THREAD_CPUTIME_ID);
    if (batch(count) != count) throw std::logic_error{"a call gave the wrong result"};
    each = (nanoseconds_on(CLOCK_THREAD_CPUTIME_ID) - start) / count;
  }
  std::ranges::sort(times);
  std::printf("%s %f\n", name, times[times.size() / 2]);
}

/// `Vm` is made from the folder of Calls.class and an option, and has a member for each method of that class.
template <class Vm>
int time_crossings(int argc, char** argv) try {
  if (argc < 2) throw std::invalid_argument{"usage: PROGRAM CLASS_FOLDER [VM_OPTION]"};
  const double start = nanoseconds_on(CLOCK_PROCESS_CPUTIME_ID);
  const double wall_start = nanoseconds_on(CLOCK_MONOTONIC);
  const Vm vm{argv[1], argc > 2 ? argv[2] : nullptr};
  if (vm.add(1, 2) != 3) throw std::logic_error{"the first call gave the wrong result"};
  std::printf("create %f\n", nanoseconds_on(CLOCK_PROCESS_CPUTIME_ID) - start);
  std::printf("create_wall %f\n", nanoseconds_on(CLOCK_MONOTONIC) - wall_start);

  report("call", 50'000, [&](int count) {
    int sum = 0;
    for (int round = 0; round < count; ++round) sum = vm.add(sum, 1);
    return sum;
  });
  report("string", 10'000, [&, text = std::string(1024, 'x')](int count) {
    int sum = 0;
    for (int round = 0; round < count; ++round) sum += vm.length(text) / 1024;
    return sum;
  });
  report("callback", 300'000, [&](int count) { return vm.call_native(count); });
  report("leaf", 300'000, [&](int count) { return vm.call_leaf(count); });
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
