// java.util.prefs.FileSystemPreferences. Failures are returned as error numbers.
#pragma once

#include "polyjvm/jdk/os/files.hpp"
#include "polyjvm/jdk/os/platform_text.hpp"

namespace polyjvm::jdk::io {

inline int error_number(os::outcome result) { return static_cast<int>(std::max<os::outcome>(-result, 0)); }

/// Returns the descriptor that holds the lock, or 0, and the error number.
inline ref lock_file(thread& self, ref name, int permissions, bool is_shared) {
  const std::string path = os::platform_text_of(self, name);
  const auto number =
      static_cast<int>(os::open(self, AT_FDCWD, path.c_str(), is_shared ? O_RDONLY : O_WRONLY | O_CREAT, permissions));
  const os::outcome result = number < 0 ? number : os::set_lock(self, number, is_shared ? F_RDLCK : F_WRLCK, 0, 0);
  if (result < 0) os::discard(self, number);
  return os::new_ints(self, {result < 0 ? 0 : number, error_number(result)});
}

[[gnu::cold]] inline void bind_preferences(native_table& natives) {
  natives.in("java/util/prefs/FileSystemPreferences")
      .add("lockFile0", lock_file)
      .add("unlockFile0", [](thread& self, int number) { return error_number(os::close(self, number)); })
      .add("chmod", [](thread& self, ref name, int mode) {
        return error_number(
            os::call(self, ::chmod, os::platform_text_of(self, name).c_str(), static_cast<mode_t>(mode)));
      });
}

}  // namespace polyjvm::jdk::io
