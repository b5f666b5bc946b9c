// sun.nio.ch: what all channels share. Buffers are addresses outside the heap.
#pragma once

#include <sys/resource.h>

#include "polyjvm/jdk/os/java_values.hpp"
#include "polyjvm/jdk/os/transfer.hpp"

namespace polyjvm::jdk::nio {

/// The codes of sun.nio.ch.IOStatus.
namespace io_status {
inline constexpr int end_of_file = -1;
inline constexpr int unavailable = -2;
inline constexpr int interrupted = -3;
inline constexpr int unsupported = -4;
inline constexpr int unsupported_case = -6;
}  // namespace io_status

/// Whether the operation did not fail, but could not be done yet.
inline bool is_unfinished(os::outcome result) {
  return result == -EAGAIN || result == os::interrupted || result == os::closed;
}

/// A count or an IOStatus; a failure is thrown. After `interrupted` the library looks whether the channel is still
/// open.
[[gnu::noinline]] inline std::int64_t to_status(os::outcome result, const char* exception = os::io_exception) {
  if (!is_unfinished(result)) return os::check(result, exception);
  return result == -EAGAIN ? io_status::unavailable : io_status::interrupted;
}

inline std::int64_t read_status(os::outcome count) { return count == 0 ? io_status::end_of_file : to_status(count); }

/// Binds a dispatcher's `read0` and `readv0`, whose outcomes `Status` translates.
template <std::int64_t (*Status)(os::outcome)>
void add_reads(native_table::in_class dispatcher) {
  dispatcher
      .add("read0", [](thread& self, os::descriptor file, void* buffer,
                       int size) { return static_cast<int>(Status(os::read(self, file, buffer, size))); })
      .add("readv0", [](thread& self, os::descriptor file, iovec* buffers, int count) {
        return Status(os::read(self, file, {buffers, static_cast<std::size_t>(count)}));
      });
}

/// The same for `write0` and `writev0`.
template <std::int64_t (*Status)(os::outcome)>
void add_writes(native_table::in_class dispatcher) {
  dispatcher
      .add("write0", [](thread& self, os::descriptor file, void* buffer,
                        int size) { return static_cast<int>(Status(os::write(self, file, buffer, size))); })
      .add("writev0", [](thread& self, os::descriptor file, iovec* buffers, int count) {
        return Status(os::write(self, file, {buffers, static_cast<std::size_t>(count)}));
      });
}

inline std::int64_t write_status(os::outcome count) { return to_status(count); }

/// The reading end is in the high half of the result.
inline std::int64_t make_pipe(thread& self, bool is_blocking) {
  const std::array<int, 2> ends = os::open_pipe(self);
  for (const int end : ends) os::set_blocking(self, end, is_blocking);
  return std::int64_t{ends[0]} << 32 | ends[1];
}

/// Empties a descriptor that does not block. False if it was empty.
inline bool drain(thread& self, int number) {
  std::array<std::byte, 128> buffer;
  for (bool had_any = false;; had_any = true) {
    const std::int64_t count = to_status(os::read(self, number, buffer.data(), buffer.size()));
    if (count < std::ssize(buffer)) return had_any || count > 0;
  }
}

inline int drain_one(thread& self, int number) {
  std::byte byte{};
  const os::outcome count = os::read(self, number, &byte, 1);
  return count == -EAGAIN ? 0 : static_cast<int>(to_status(count));
}

inline int descriptor_limit(thread& /*self*/) {
  rlimit limit{};
  os::check(os::outcome_of(::getrlimit(RLIMIT_NOFILE, &limit)));
  return static_cast<int>(std::min<rlim_t>(limit.rlim_max, INT_MAX));
}

/// A channel asks for this before each operation that may block, so a signal that is still set was for an earlier one.
inline thread* begin_interruptible(thread& self) {
  self.is_signalled = false;
  return &self;
}

[[gnu::cold]] inline void bind_channel_io(native_table& natives) {
  native_table::in_class utilities = natives.in("sun/nio/ch/IOUtil");
  os::add_constants(utilities, "I", {{"iovMax", IOV_MAX}});
  utilities.add_empty("initIDs")
      .add("fdVal", os::number_in)
      .add("setfdVal", os::set_number)
      .add("writevMax", [] { return std::int64_t{INT_MAX}; })
      .add("fdLimit", descriptor_limit)
      .add("configureBlocking",
           [](thread& self, os::descriptor file, bool is_blocking) { os::set_blocking(self, file, is_blocking); })
      .add("makePipe", make_pipe)
      .add("drain", drain)
      .add("drain1", drain_one)
      .add("write1", [](thread& self, int number, std::int8_t byte) {
        return static_cast<int>(to_status(os::write(self, number, &byte, 1)));
      });

  native_table::in_class threads = natives.in("sun/nio/ch/NativeThread");
  os::add_constants(threads, "Z", {{"supportPendingSignals0", 0}});
  threads.add_empty("init").add("current", begin_interruptible).add("signal", [](thread&, void* target) {
    os::signal(*static_cast<thread*>(target));
  });
}

}  // namespace polyjvm::jdk::nio
