// Operations on open files that java.io and java.nio share.
#pragma once

#include <linux/fs.h>
#include <sys/ioctl.h>

#include "polyjvm/jdk/os/descriptor_table.hpp"

namespace polyjvm::jdk::os {

/// Returns the new position. Seeking never sleeps.
[[gnu::noinline]] inline outcome seek(thread& self, int number, std::int64_t offset, int origin) {
  return outcome_of(::lseek(host_descriptor(self, number), offset, origin));
}

inline outcome position_of(thread& self, int number) { return seek(self, number, 0, SEEK_CUR); }

[[gnu::noinline]] inline outcome size_of(thread& self, int number) {
  struct stat status{};
  if (const outcome result = status_of(self, number, status); result < 0) return result;
  if (S_ISBLK(status.st_mode) && ::ioctl(host_descriptor(self, number), BLKGETSIZE64, &status.st_size) < 0)
    return -errno;
  return status.st_size;
}

/// How much a pipe, socket or terminal could give at once.
[[gnu::noinline]] inline outcome bytes_waiting(thread& self, int number) {
  int count = 0;
  return ::ioctl(host_descriptor(self, number), FIONREAD, &count) < 0 ? -errno : count;
}

inline outcome truncate(thread& self, int number, std::int64_t size) {
  return call(self, ::ftruncate, host_descriptor(self, number), size);
}

inline outcome synchronise(thread& self, int number, bool with_metadata) {
  return call(self, with_metadata ? ::fsync : ::fdatasync, host_descriptor(self, number));
}

/// The lock belongs to the open file, not to the process, so that VMs in one process exclude each other too.
[[gnu::noinline]] inline outcome set_lock(thread& self, int number, short type, std::int64_t start, std::int64_t size) {
  struct flock range{};
  range.l_type = type;
  range.l_whence = SEEK_SET;
  range.l_start = start;
  range.l_len = size == INT64_MAX ? 0 : size;
  return run_blocked(self, [&] { return ::fcntl(host_descriptor(self, number), F_OFD_SETLK, &range); });
}

}  // namespace polyjvm::jdk::os
