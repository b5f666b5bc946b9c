#pragma once

#include <sys/eventfd.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <bit>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>

namespace polyjvm {

using deadline = std::chrono::steady_clock::time_point;
inline constexpr deadline never = deadline::max();

/// Saturates: anything beyond a century is `never`.
template <class Representation, class Period>
deadline deadline_after(std::chrono::duration<Representation, Period> delay) {
  if (std::chrono::duration<double>{delay} > std::chrono::years{100}) return never;
  return std::chrono::steady_clock::now() + std::chrono::duration_cast<deadline::duration>(delay);
}

/// Since Linux 6.16 a process has its own table of sleeping threads, sized by the number of processors. Each wake-up
/// searches one bucket, so with thousands of sleepers the table must grow. Only a hint.
inline void expect_sleepers(std::size_t count) {
  constexpr int futex_hash = 78;  // PR_FUTEX_HASH and its requests, which older headers lack
  constexpr unsigned long set_slots = 1;
  constexpr unsigned long get_slots = 2;
  const int slots = ::prctl(futex_hash, get_slots, 0UL, 0UL, 0UL);
  if (slots > 0 && std::cmp_less(slots, count)) ::prctl(futex_hash, set_slots, std::bit_ceil(count), 0UL, 0UL);
}

/// Lets one thread sleep until another wakes it. A wake-up is never lost, but one may be left over from earlier, so the
/// sleeper checks its own condition in a loop.
class parker {
 public:
  parker() = default;
  parker(const parker&) = delete;
  parker& operator=(const parker&) = delete;
  ~parker() {
    if (descriptor_ >= 0) ::close(descriptor_);
  }

  /// False if the deadline came first.
  [[gnu::noinline]] bool park(deadline until) {
    std::unique_lock lock{mutex_};
    return condition_.wait_until(lock, until, [&] { return std::exchange(is_woken_, false); });
  }

  [[gnu::noinline]] void wake() {
    {
      const std::lock_guard lock{mutex_};
      is_woken_ = true;
      if (descriptor_ >= 0) ::eventfd_write(descriptor_, 1);
    }
    condition_.notify_one();
  }

  /// For sleeping in `poll` instead: an eventfd that each later `wake` makes readable, or -1 if none can be opened.
  int descriptor() {
    const std::lock_guard lock{mutex_};
    if (descriptor_ < 0) descriptor_ = ::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    return descriptor_;
  }

 private:
  std::mutex mutex_;
  std::condition_variable condition_;
  bool is_woken_ = false;
  int descriptor_ = -1;
};

}  // namespace polyjvm
