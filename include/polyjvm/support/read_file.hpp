#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <optional>
#include <string>

#include "polyjvm/support/scope_exit.hpp"

namespace polyjvm {

/// All of a small file, which may also be a pipe or lie in /proc. Without a result, `errno` tells why.
[[gnu::noinline, gnu::cold]] inline std::optional<std::string> read_file(const std::string& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return std::nullopt;
  const scope_exit close{[&] { ::close(descriptor); }};
  std::string content;
  for (std::array<char, 4096> buffer{};;) {
    const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
    if (count == 0) return content;
    if (count < 0 && errno != EINTR) return std::nullopt;
    if (count > 0) content.append(buffer.data(), static_cast<std::size_t>(count));
  }
}

}  // namespace polyjvm
