// jdk.internal.misc.Signal. The process's signals are the host's, which may lend them through its options.
#pragma once

#include <csignal>

#include "polyjvm/native/native_table.hpp"

namespace polyjvm::jdk::misc {

[[gnu::cold]] inline std::int32_t signal_number(std::string_view name) {
  struct named_signal {
    const char* name;
    int number;
  };
  static constexpr named_signal all[] = {
      {"HUP", SIGHUP},   {"INT", SIGINT},   {"QUIT", SIGQUIT}, {"ILL", SIGILL},     {"TRAP", SIGTRAP},
      {"ABRT", SIGABRT}, {"BUS", SIGBUS},   {"FPE", SIGFPE},   {"KILL", SIGKILL},   {"USR1", SIGUSR1},
      {"SEGV", SIGSEGV}, {"USR2", SIGUSR2}, {"PIPE", SIGPIPE}, {"ALRM", SIGALRM},   {"TERM", SIGTERM},
      {"CHLD", SIGCHLD}, {"CONT", SIGCONT}, {"STOP", SIGSTOP}, {"TSTP", SIGTSTP},   {"TTIN", SIGTTIN},
      {"TTOU", SIGTTOU}, {"URG", SIGURG},   {"XCPU", SIGXCPU}, {"XFSZ", SIGXFSZ},   {"VTALRM", SIGVTALRM},
      {"PROF", SIGPROF}, {"IO", SIGIO},     {"PWR", SIGPWR},   {"WINCH", SIGWINCH}, {"SYS", SIGSYS}};
  for (const named_signal& each : all) {
    if (name == each.name) return each.number;
  }
  return -1;
}

inline std::int64_t set_signal_action(thread& self, std::int32_t number, std::int64_t action) {
  const auto ask_host = self.vm.settings.set_signal_action;
  return ask_host != nullptr ? ask_host(number, static_cast<int>(action)) : -1;
}

[[gnu::cold]] inline void bind_signal(native_table& natives) {
  natives.in("jdk/internal/misc/Signal")
      .add("findSignal0", signal_number)
      .add("handle0", set_signal_action)
      .add("raise0", [](std::int32_t number) { ::kill(::getpid(), number); });
}

}  // namespace polyjvm::jdk::misc
