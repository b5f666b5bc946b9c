// sun.nio.fs.LinuxWatchService, on inotify.
#pragma once

#include <sys/inotify.h>
#include <sys/socket.h>

#include "polyjvm/jdk/nio/unix_exception.hpp"
#include "polyjvm/jdk/os/waiting.hpp"

namespace polyjvm::jdk::nio {

inline ref event_offsets(thread& self) {
  return os::new_ints(self,
                      {offsetof(inotify_event, wd), offsetof(inotify_event, mask), offsetof(inotify_event, cookie),
                       offsetof(inotify_event, len), offsetof(inotify_event, name)});
}

inline int open_inotify(thread& self) {
  const auto open = [] { return ::inotify_init1(IN_CLOEXEC); };
  return require_int(self, os::open_with(self, open, os::file_kind::device));
}

inline void open_socket_pair(thread& self, ref numbers) {
  std::array<int, 2> ends{};
  require(self, os::outcome_of(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data())));
  for (int& end : ends) end = require_int(self, os::descriptors(self).adopt(end, os::file_kind::socket));
  std::ranges::copy(ends, numbers.elements<int>().data());
}

/// Returns how many of the two can be read.
inline int wait_for_either(thread& self, int first, int second) {
  std::array<pollfd, 2> watched{{{first, POLLIN, 0}, {second, POLLIN, 0}}};
  return require_int(self, os::wait_for(self, watched, never));
}

[[gnu::cold]] inline void bind_watch_service(native_table& natives) {
  native_table::in_class service = natives.in("sun/nio/fs/LinuxWatchService");
  os::add_constants(service, "I", {{"eventSize", sizeof(inotify_event)}});
  service.add("eventOffsets", event_offsets)
      .add("inotifyInit", open_inotify)
      .add("configureBlocking", os::set_blocking)
      .add("socketpair", open_socket_pair)
      .add("poll", wait_for_either);
  add_system_call<int>(service, "inotifyAddWatch", ::inotify_add_watch);
  add_system_call(service, "inotifyRmWatch", ::inotify_rm_watch);
}

}  // namespace polyjvm::jdk::nio
