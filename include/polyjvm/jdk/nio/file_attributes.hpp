// The part of sun.nio.fs.UnixNativeDispatcher that reads and changes attributes. A path is the address of a C string.
#pragma once

#include <sys/sysmacros.h>
#include <sys/xattr.h>

#include "polyjvm/jdk/nio/unix_exception.hpp"
#include "polyjvm/jdk/os/accounts.hpp"
#include "polyjvm/jdk/os/descriptor_table.hpp"

namespace polyjvm::jdk::nio {

/// Returns the error number, or 0.
[[gnu::noinline]] inline int try_attributes(thread& self, int directory, const char* path, int flags, ref attributes) {
  struct statx status{};
  const os::outcome result =
      os::call(self, ::statx, directory, path, flags, unsigned{STATX_BASIC_STATS | STATX_BTIME}, &status);
  if (result < 0) return static_cast<int>(-result);
  const statx_timestamp birth = (status.stx_mask & STATX_BTIME) != 0 ? status.stx_btime : status.stx_mtime;
  os::set_numbers(attributes, {{"st_mode", status.stx_mode},
                               {"st_ino", std::int64_t(status.stx_ino)},
                               {"st_dev", std::int64_t(makedev(status.stx_dev_major, status.stx_dev_minor))},
                               {"st_rdev", std::int64_t(makedev(status.stx_rdev_major, status.stx_rdev_minor))},
                               {"st_nlink", status.stx_nlink},
                               {"st_uid", status.stx_uid},
                               {"st_gid", status.stx_gid},
                               {"st_size", std::int64_t(status.stx_size)},
                               {"st_atime_sec", status.stx_atime.tv_sec},
                               {"st_atime_nsec", status.stx_atime.tv_nsec},
                               {"st_mtime_sec", status.stx_mtime.tv_sec},
                               {"st_mtime_nsec", status.stx_mtime.tv_nsec},
                               {"st_ctime_sec", status.stx_ctime.tv_sec},
                               {"st_ctime_nsec", status.stx_ctime.tv_nsec},
                               {"st_birthtime_sec", birth.tv_sec}});
  if (const field* nanoseconds = find_field(attributes.type(), "st_birthtime_nsec")) {
    attributes.set<std::int64_t>(nanoseconds->offset, birth.tv_nsec);
  }
  return 0;
}

inline void read_attributes(thread& self, int directory, const char* path, int flags, ref attributes) {
  require(self, -try_attributes(self, directory, path, flags, attributes));
}

/// 0 for a file that cannot be reached.
inline int mode_of(thread& self, const char* path) {
  struct stat status{};
  os::call(self, ::stat, path, &status);
  return static_cast<int>(status.st_mode);
}

inline constexpr std::int64_t microseconds = 1'000'000;
inline constexpr std::int64_t nanoseconds = 1'000'000'000;

/// Sets the times of `path` or, if that is null, of the descriptor. They count `units` to the second.
[[gnu::noinline]] inline void set_times(thread& self, int number, const char* path, int flags, std::int64_t units,
                                        std::int64_t accessed, std::int64_t modified) {
  const auto split = [&](std::int64_t time) { return timespec{time / units, time % units * (nanoseconds / units)}; };
  const std::array times{split(accessed), split(modified)};
  require(self, os::run_blocked(self, [&] {
            return path != nullptr ? ::utimensat(number, path, times.data(), flags) : ::futimens(number, times.data());
          }));
}

[[gnu::noinline]] inline ref account_name(thread& self, os::account_kind kind, int id) {
  const os::account found = os::find_account(self, kind, nullptr, id);
  if (found.name.empty()) require(self, -ENOENT);
  return os::new_bytes(self, found.name);
}

[[gnu::cold]] inline void bind_file_attributes(native_table::in_class natives) {
  using time = std::int64_t;
  using enum os::account_kind;
  natives.add("stat0", [](thread& self, const char* path, ref into) { read_attributes(self, AT_FDCWD, path, 0, into); })
      .add("lstat0", [](thread& self, const char* path,
                        ref into) { read_attributes(self, AT_FDCWD, path, AT_SYMLINK_NOFOLLOW, into); })
      .add("fstat", [](thread& self, int number, ref into) { read_attributes(self, number, "", AT_EMPTY_PATH, into); })
      .add("stat0",
           [](thread& self, const char* path, ref into) { return try_attributes(self, AT_FDCWD, path, 0, into); })
      .add("access0", [](thread& self, const char* path,
                         int mode) { return static_cast<int>(-os::call(self, ::access, path, mode)); })
      .add("utimensat0", [](thread& self, int directory, const char* path, time accessed, time modified,
                            int flags) { set_times(self, directory, path, flags, nanoseconds, accessed, modified); })
      .add("fstatat0", read_attributes)
      .add("stat1", mode_of)
      .add("exists0", [](thread& self, const char* path) { return os::call(self, ::access, path, F_OK) == 0; })
      .add("utimes0", [](thread& self, const char* path, time accessed,
                         time modified) { set_times(self, AT_FDCWD, path, 0, microseconds, accessed, modified); })
      .add("lutimes0",
           [](thread& self, const char* path, time accessed, time modified) {
             set_times(self, AT_FDCWD, path, AT_SYMLINK_NOFOLLOW, microseconds, accessed, modified);
           })
      .add("futimes", [](thread& self, int number, time accessed,
                         time modified) { set_times(self, number, nullptr, 0, microseconds, accessed, modified); })
      .add("futimens", [](thread& self, int number, time accessed,
                          time modified) { set_times(self, number, nullptr, 0, nanoseconds, accessed, modified); })
      .add("getpwuid", [](thread& self, int id) { return account_name(self, user, id); })
      .add("getgrgid", [](thread& self, int id) { return account_name(self, group, id); })
      .add("getpwnam0", [](thread& self, const char* name) { return os::find_account(self, user, name).id; })
      .add("getgrnam0", [](thread& self, const char* name) { return os::find_account(self, group, name).id; })
      .add("fgetxattr0",
           [](thread& self, int number, const char* name, void* value, int size) {
             return require_int(self, os::call(self, ::fgetxattr, number, name, value, std::size_t(size)));
           })
      .add("fsetxattr0",
           [](thread& self, int number, const char* name, void* value, int size) {
             require(self, os::call(self, ::fsetxattr, number, name, value, std::size_t(size), 0));
           })
      .add("flistxattr", [](thread& self, int number, char* names, int size) {
        return require_int(self, os::call(self, ::flistxattr, number, names, std::size_t(size)));
      });
  add_system_call(natives, "fremovexattr0", ::fremovexattr);
  add_system_call(natives, "access0", ::access);
  add_system_call(natives, "chmod0", ::chmod);
  add_system_call(natives, "fchmodat0", ::fchmodat);
  os::add_constants(natives, "Z", {{"fchmodatNoFollowSupported0", 0}});
  add_system_call(natives, "fchmod", ::fchmod);
  add_system_call(natives, "chown0", ::chown);
  add_system_call(natives, "lchown0", ::lchown);
  add_system_call(natives, "fchown", ::fchown);
}

}  // namespace polyjvm::jdk::nio
