// sun.management.VMManagementImpl: what RuntimeMXBean and ClassLoadingMXBean tell, and the VM's lack of flags.
#pragma once

#include "polyjvm/jdk/lang/system.hpp"
#include "polyjvm/jdk/os/java_values.hpp"

namespace polyjvm::jdk::management {

template <class Duration>
std::int64_t in_milliseconds(Duration time) {
  return std::chrono::duration_cast<std::chrono::milliseconds>(time).count();
}

inline std::int64_t uptime(thread& self) {
  return in_milliseconds(std::chrono::steady_clock::now() - self.vm.start_time);
}

/// Since the epoch. It is worked out once, so that rounding cannot move it.
inline std::int64_t start_time(thread& self) {
  struct start {
    explicit start(runtime& vm)
        : milliseconds(in_milliseconds(std::chrono::system_clock::now().time_since_epoch() -
                                       (std::chrono::steady_clock::now() - vm.start_time))) {}
    std::int64_t milliseconds;
  };
  return state_of<start>(self.vm).milliseconds;
}

inline std::int64_t classes_ever_loaded(thread& self) {
  std::int64_t count = 0;
  self.vm.threads.at_safepoint(self, [&] { count = std::ssize(self.vm.classes.classes()) + self.vm.classes_unloaded; });
  return count;
}

/// The other optional features stay off.
inline void announce_features(thread& self) {
  const java_class& type = boot_class(self, "sun/management/VMManagementImpl");
  for (const char* feature : {"currentThreadCpuTimeSupport", "otherThreadCpuTimeSupport", "objectMonitorUsageSupport",
                              "synchronizerUsageSupport"}) {
    set_static(self, type, feature, true);
  }
}

[[gnu::cold]] inline void bind_virtual_machine(native_table& natives) {
  native_table::in_class machine = natives.in("sun/management/VMManagementImpl");
  os::add_constants(
      machine, "Z",
      {{"getVerboseGC", 0}, {"isThreadContentionMonitoringEnabled", 0}, {"isThreadAllocatedMemoryEnabled", 0}});
  machine.add("getVersion0", [](thread& self) { return new_string(self, "4.0"); })
      .add("initOptionalSupportFields", announce_features)
      .add("getProcessId", [](thread&) { return ::getpid(); })
      .add("getVmArguments0", [](thread& self) { return string_array_of(self, self.vm.settings.vm_arguments); })
      .add("getStartupTime", start_time)
      .add("getUptime0", uptime)
      .add("getAvailableProcessors", lang::available_processors)
      .add("getTotalClassCount", classes_ever_loaded)
      .add("getUnloadedClassCount", [](thread& self) { return self.vm.classes_unloaded.load(); })
      .add("getVerboseClass", [](thread& self) { return self.vm.settings.verbose_class; });
  natives.in("sun/management/ClassLoadingImpl").add("setVerboseClass", [](thread& self, bool is_verbose) {
    self.vm.threads.at_safepoint(self, [&] { self.vm.settings.verbose_class = is_verbose; });
  });

  native_table::in_class flags = natives.in("com/sun/management/internal/Flag");
  os::add_constants(flags, "I", {{"getInternalFlagCount", 0}});
  flags.add_empty("initialize")
      .add("getAllFlagNames", [](thread& self) { return string_array_of(self, {}); })
      .add("getFlags", [](ref /*names*/, ref /*flags*/, int /*count*/) { return 0; });
}

}  // namespace polyjvm::jdk::management
