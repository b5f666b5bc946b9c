// The one place where a thread sleeps until a descriptor is ready.
#pragma once

#include <poll.h>

#include <algorithm>
#include <chrono>
#include <climits>
#include <span>
#include <vector>

#include "polyjvm/jdk/os/descriptor_table.hpp"

namespace polyjvm::jdk::os {

/// How a wait ends when `signal` cuts it short, and when another thread closes the descriptor.
inline constexpr outcome interrupted = -EINTR;
inline constexpr outcome closed = -ECANCELED;

/// Makes the present or next wait of a thread end as `interrupted`. It stands in for the signal that the JDK would
/// send, which is not a guest's to use.
inline void signal(thread& target) {
  target.is_signalled = true;
  target.parker.wake();
}

/// A negative time is for ever.
inline deadline after_milliseconds(std::int64_t time) {
  return time < 0 ? never : deadline_after(std::chrono::milliseconds{time});
}

namespace detail {

inline int milliseconds_until(deadline until) {
  if (until == never) return -1;
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(until - std::chrono::steady_clock::now());
  return static_cast<int>(std::clamp<std::int64_t>(left.count(), 0, INT_MAX));
}

}  // namespace detail

/// Sleeps until some of the host's descriptors in `watched` are ready, and returns how many: 0 at the deadline. The
/// thread's parker is watched with them, which lets `signal`, the closing of Java's descriptor `number` and the VM's
/// halt end the wait.
[[gnu::noinline]] inline outcome wait_for(thread& self, std::span<pollfd> watched, deadline until, int number = -1) {
  // A process that is out of descriptors has none for the parker, and must look up now and then instead.
  constexpr int glance = 50;
  const int alarm = self.parker.descriptor();
  std::vector<pollfd> all(watched.size() + 1, {alarm, POLLIN, 0});
  std::ranges::copy(watched, all.begin());

  descriptor_table::waiter waiter{self, number};
  descriptors(self).add(waiter);
  const scope_exit leave{[&] { descriptors(self).remove(waiter); }};
  while (true) {
    self.vm.threads.check_halt(self);
    if (self.is_signalled.exchange(false)) return interrupted;
    if (waiter.is_cancelled) return closed;
    const int left = detail::milliseconds_until(until);
    const int time = alarm < 0 && (left < 0 || left > glance) ? glance : left;
    outcome ready = 0;
    while_blocked(self, [&] { ready = outcome_of(::poll(all.data(), all.size(), time)); });
    if (ready == -EINTR || waiter.is_cancelled) continue;
    if (ready > 0 && all.back().revents != 0) {
      eventfd_t wake_ups = 0;
      ::eventfd_read(alarm, &wake_ups);
      --ready;
    }
    if (ready == 0 && left != 0) continue;
    std::copy_n(all.begin(), watched.size(), watched.begin());
    return ready;
  }
}

/// `wait_for` one of Java's descriptors. The result is the events that came.
[[gnu::noinline]] inline outcome wait_for(thread& self, int number, int events, deadline until = never) {
  pollfd watched{host_descriptor(self, number), static_cast<short>(events), 0};
  const outcome ready = wait_for(self, {&watched, 1}, until, number);
  return ready > 0 ? watched.revents : ready;
}

/// Gives a system call that never sleeps the mode that Java has chosen for the descriptor: a blocking one is waited for
/// whenever `attempt` fails with EAGAIN.
[[gnu::noinline]] inline outcome when_ready(thread& self, int number, int events,
                                            function_ref<std::int64_t(const open_file&)> attempt) {
  while (true) {
    const open_file file = classified(self, number);
    if (file.is_closing) return closed;
    const outcome result = run_blocked(self, [&] { return attempt(file); });
    if (result != -EAGAIN || !file.is_blocking) return result;
    if (const outcome waited = wait_for(self, number, events); waited < 0) return waited;
  }
}

}  // namespace polyjvm::jdk::os
