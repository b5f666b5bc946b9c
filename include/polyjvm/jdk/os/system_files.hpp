// Reading the small files and the directories in which the system describes itself.
#pragma once

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdlib>
#include <string>
#include <vector>

#include "polyjvm/jdk/os/system_call.hpp"

namespace polyjvm::jdk::os {

/// The content of a small file, such as those in /proc; empty if it cannot be read.
[[gnu::noinline]] inline std::string read_file(thread& self, const std::string& path) {
  std::string content;
  while_blocked(self, [&] {
    const int host = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (host < 0) return;
    std::array<char, 4 * kibibyte> chunk;
    for (ssize_t size = 0; (size = ::read(host, chunk.data(), chunk.size())) > 0;) {
      content.append(chunk.data(), static_cast<std::size_t>(size));
    }
    ::close(host);
  });
  return content;
}

/// Empty if `path` is no symbolic link.
[[gnu::noinline]] inline std::string read_link(thread& self, const std::string& path) {
  std::array<char, PATH_MAX + 1> target{};
  call(self, ::readlink, path.c_str(), target.data(), std::size_t{PATH_MAX});
  return target.data();
}

/// The names in a directory, without `.` and `..`. False if it cannot be read.
[[gnu::noinline]] inline bool list_directory(thread& self, const std::string& path, std::vector<std::string>& names) {
  bool is_readable = false;
  while_blocked(self, [&] {
    DIR* directory = ::opendir(path.c_str());
    is_readable = directory != nullptr;
    if (!is_readable) return;
    const scope_exit close{[&] { ::closedir(directory); }};
    while (const dirent* entry = ::readdir(directory)) {
      std::string name = entry->d_name;
      if (name != "." && name != "..") names.push_back(std::move(name));
    }
  });
  return is_readable;
}

/// The pieces of `text` that each end with `terminator`; the last need not.
[[gnu::noinline]] inline std::vector<std::string> split(std::string_view text, char terminator) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    pieces.push_back(std::string{text.substr(0, text.find(terminator))});
    text.remove_prefix(std::min(pieces.back().size() + 1, text.size()));
  }
  return pieces;
}

/// The numbers that follow the first `label` in `text`, as far as there are any.
[[gnu::noinline]] inline std::vector<std::int64_t> numbers_in(const std::string& text, std::string_view label = {}) {
  std::vector<std::int64_t> numbers;
  const std::size_t start = text.find(label);
  if (start == std::string::npos) return numbers;
  char* end = nullptr;
  for (const char* next = text.c_str() + start + label.size();; next = end) {
    const std::int64_t number = std::strtoll(next, &end, 10);
    if (end == next) return numbers;
    numbers.push_back(number);
  }
}

/// The first of `numbers_in` a file, or -1.
[[gnu::noinline]] inline std::int64_t read_number(thread& self, const std::string& path, std::string_view label = {}) {
  const std::vector<std::int64_t> numbers = numbers_in(read_file(self, path), label);
  return numbers.empty() ? -1 : numbers[0];
}

}  // namespace polyjvm::jdk::os
