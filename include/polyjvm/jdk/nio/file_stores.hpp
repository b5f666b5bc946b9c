// sun.nio.fs: the mounted file systems.
#pragma once

#include <mntent.h>
#include <sys/statvfs.h>

#include <cstdio>
#include <cstdlib>

#include "polyjvm/jdk/nio/unix_exception.hpp"
#include "polyjvm/jdk/os/resources.hpp"

namespace polyjvm::jdk::nio {

inline void read_store_attributes(thread& self, const char* path, ref attributes) {
  struct statvfs store{};
  require(self, os::call(self, ::statvfs, path, &store));
  os::set_numbers(attributes, {{"f_frsize", std::int64_t(store.f_frsize)},
                               {"f_blocks", std::int64_t(store.f_blocks)},
                               {"f_bfree", std::int64_t(store.f_bfree)},
                               {"f_bavail", std::int64_t(store.f_bavail)}});
}

inline void* open_mount_table(thread& self, const char* path, const char* mode) {
  FILE* table = ::setmntent(path, mode);  // which sets close-on-exec by itself
  if (table == nullptr) require(self, -errno);
  return os::resources(self).adopt(table, [](void* stream) { ::endmntent(static_cast<FILE*>(stream)); });
}

/// Skips a line and returns its length, or -1 at the end. The library sizes its buffer by the longest.
inline int measure_line(thread& /*self*/, FILE* stream) {
  char* line = nullptr;
  std::size_t capacity = 0;
  const ssize_t length = ::getline(&line, &capacity, stream);
  std::free(line);
  return static_cast<int>(length);
}

/// Returns -1 at the end.
inline int read_mount(thread& self, FILE* table, ref entry, char* buffer, int size) {
  mntent mount{};
  if (::getmntent_r(table, &mount, buffer, size) == nullptr) return -1;
  entry.set("name", os::new_bytes(self, mount.mnt_fsname));
  entry.set("dir", os::new_bytes(self, mount.mnt_dir));
  entry.set("fstype", os::new_bytes(self, mount.mnt_type));
  entry.set("opts", os::new_bytes(self, mount.mnt_opts));
  return 0;
}

[[gnu::cold]] inline void bind_file_stores(native_table& natives) {
  natives.in("sun/nio/fs/UnixNativeDispatcher")
      .add("statvfs0", read_store_attributes)
      .add("getlinelen", measure_line)
      .add("rewind", [](thread&, void* stream) { std::rewind(static_cast<FILE*>(stream)); });
  natives.in("sun/nio/fs/LinuxNativeDispatcher")
      .add_empty("init")
      .add("setmntent0", open_mount_table)
      .add("getmntent0", read_mount)
      .add("endmntent", os::dispose);
}

}  // namespace polyjvm::jdk::nio
