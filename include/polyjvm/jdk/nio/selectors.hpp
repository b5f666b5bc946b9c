// sun.nio.ch: selectors, on epoll and on poll.
#pragma once

#include <sys/epoll.h>
#include <sys/eventfd.h>

#include "polyjvm/jdk/nio/channel_io.hpp"

namespace polyjvm::jdk::nio {

inline int open_epoll(thread& self) {
  return os::check_int(os::open_with(self, [] { return ::epoll_create1(EPOLL_CLOEXEC); }));
}

/// Returns the error number, or 0.
inline int control_epoll(int epoll, int operation, int number, int events) {
  epoll_event event{};
  event.events = static_cast<std::uint32_t>(events);
  event.data.fd = number;
  return ::epoll_ctl(epoll, operation, number, &event) == 0 ? 0 : errno;
}

/// An epoll descriptor is readable while it has events, so it is waited for like any other.
inline int wait_for_events(thread& self, int epoll, epoll_event* events, int room, int milliseconds) {
  const deadline until = os::after_milliseconds(milliseconds);
  while (true) {
    const int count = os::check_int(os::outcome_of(::epoll_wait(epoll, events, room, 0)));
    if (count > 0 || milliseconds == 0) return count;
    const os::outcome ready = os::wait_for(self, epoll, POLLIN, until);
    if (ready <= 0) return static_cast<int>(to_status(ready));
  }
}

inline int poll_all(thread& self, pollfd* watched, int count, int milliseconds) {
  const std::span all{watched, static_cast<std::size_t>(count)};
  return static_cast<int>(to_status(os::wait_for(self, all, os::after_milliseconds(milliseconds))));
}

inline int open_event_counter(thread& self) {
  return os::check_int(os::open_with(self, [] { return ::eventfd(0, EFD_CLOEXEC); }, os::file_kind::device));
}

[[gnu::cold]] inline void bind_selectors(native_table& natives) {
  native_table::in_class epoll = natives.in("sun/nio/ch/EPoll");
  os::add_constants(epoll, "I",
                    {{"eventSize", sizeof(epoll_event)},
                     {"eventsOffset", offsetof(epoll_event, events)},
                     {"dataOffset", offsetof(epoll_event, data)}});
  epoll.add("create", open_epoll).add("ctl", control_epoll).add("wait", wait_for_events);
  natives.in("sun/nio/ch/PollSelectorImpl").add("poll", poll_all);
  natives.in("sun/nio/ch/EventFD").add("eventfd0", open_event_counter).add("set0", [](int number) {
    return os::check_int(os::outcome_of(::eventfd_write(number, 1)));
  });
}

}  // namespace polyjvm::jdk::nio
