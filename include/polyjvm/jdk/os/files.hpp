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

}  // namespace polyjvm::jdk::os
