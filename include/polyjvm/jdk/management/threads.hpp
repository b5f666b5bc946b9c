// ThreadMXBean: counts and processor times.
#pragma once

#include "polyjvm/jdk/management/operating_system.hpp"
#include "polyjvm/jdk/management/thread_dump.hpp"

namespace polyjvm::jdk::management {

[[gnu::noinline]] inline int count_threads(thread& self, bool daemons_only) {
  int count = 0;
  self.vm.threads.locked([&] {
    for (const auto& each : self.vm.threads.all()) {
      if (lang::is_platform_thread(*each) && (each->is_daemon || !daemons_only)) ++count;
    }
  });
  return count;
}

/// Linux keeps in the two lowest bits of a thread's clock which time it tells.
enum class cpu_time : std::uint8_t { user = 1, total = 2 };

/// In nanoseconds, or -1 for a thread that is not alive. An `id` of 0 means the caller.
[[gnu::noinline]] inline std::int64_t read_cpu_time(thread& self, std::int64_t id, cpu_time kind) {
  const ref java_thread = id == 0 ? ref{self, self.java_thread} : thread_with_id(self, id);
  std::int64_t time = -1;
  if (!java_thread) return time;
  lang::if_alive(self, java_thread, [&](thread& target) {
    time = target.cpu_clock == 0 ? 0 : read_clock((target.cpu_clock & ~3) | static_cast<int>(kind));
  });
  return time;
}

template <cpu_time Kind>
void add_cpu_time(native_table::in_class natives, const char* for_one, const char* for_many) {
  natives.add(for_one, [](thread& self, std::int64_t id) { return read_cpu_time(self, id, Kind); })
      .add(for_many, [](thread& self, ref ids, ref times) {
        std::ranges::transform(ids.elements<std::int64_t>(), times.elements<std::int64_t>().data(),
                               [&](std::int64_t id) { return read_cpu_time(self, id, Kind); });
      });
}

[[gnu::cold]] inline void bind_threads(native_table& natives) {
  native_table::in_class machine = natives.in("sun/management/VMManagementImpl");
  os::add_constants(machine, "Z", {{"isThreadCpuTimeEnabled", 1}});
  machine.add("getTotalThreadCount", [](thread& self) { return self.vm.threads.counts.added.load(); })
      .add("getPeakThreadCount", [](thread& self) { return self.vm.threads.counts.peak.load(); })
      .add("getLiveThreadCount", [](thread& self) { return count_threads(self, false); })
      .add("getDaemonThreadCount", [](thread& self) { return count_threads(self, true); });

  native_table::in_class bean = natives.in("sun/management/ThreadImpl");
  add_cpu_time<cpu_time::total>(bean, "getThreadTotalCpuTime0", "getThreadTotalCpuTime1");
  add_cpu_time<cpu_time::user>(bean, "getThreadUserCpuTime0", "getThreadUserCpuTime1");
  bean.add_empty("setThreadCpuTimeEnabled0")  // the kernel always counts, and the library remembers the choice
      .add("resetPeakThreadCount0", [](thread& self) { self.vm.threads.counts.peak = count_threads(self, false); })
      .add("getThreads", lang::all_threads)
      .add("dumpThreads0", describe_threads)
      .add("getThreadInfo1", describe_threads_into)
      .add("findDeadlockedThreads0", [](thread& self) { return find_deadlocks(self, true); })
      .add("findMonitorDeadlockedThreads0", [](thread& self) { return find_deadlocks(self, false); });
}

}  // namespace polyjvm::jdk::management
