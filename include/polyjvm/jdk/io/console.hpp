// java.io.Console
#pragma once

#include <termios.h>

#include "polyjvm/jdk/os/descriptor_table.hpp"
#include "polyjvm/native/native_table.hpp"

namespace polyjvm::jdk::io {

/// A bit for each standard stream that is a terminal.
inline int terminal_streams(thread& self) {
  int bits = 0;
  for (int number = 0; number < os::descriptor_table::standard_count; ++number) {
    bits |= ::isatty(os::host_descriptor(self, number)) << number;
  }
  return bits;
}

/// Returns the earlier setting.
inline bool set_echo(thread& self, bool is_on) {
  const int input = os::host_descriptor(self, STDIN_FILENO);
  termios settings{};
  os::check(os::outcome_of(::tcgetattr(input, &settings)));
  const bool was_on = (settings.c_lflag & ECHO) != 0;
  if (was_on != is_on) settings.c_lflag ^= ECHO;
  os::check(os::outcome_of(::tcsetattr(input, TCSANOW, &settings)));
  return was_on;
}

[[gnu::cold]] inline void bind_console(native_table& natives) {
  natives.in("java/io/Console")
      .add("ttyStatus", terminal_streams)
      .add("istty", [](thread& self) { return (terminal_streams(self) & 0b11) == 0b11; })
      .add("echo", set_echo)
      .add("encoding", [](thread&) { return ref{}; });  // the library then takes the platform's
}

}  // namespace polyjvm::jdk::io
