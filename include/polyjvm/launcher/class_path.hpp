#pragma once

#include <dirent.h>
#include <unistd.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "polyjvm/support/scope_exit.hpp"
#include "polyjvm/support/text.hpp"

namespace polyjvm::launcher {

/// Adds the jars that `dir/*` stands for, by name, so that a run does not depend on the file system's order.
/// False if `entry` is no such pattern, or matches nothing.
[[gnu::cold]] inline bool add_matching_jars(const std::string& entry, std::vector<std::string>& entries) {
  if ((entry != "*" && !entry.ends_with("/*")) || ::access(entry.c_str(), F_OK) == 0) return false;
  const std::string folder = entry.substr(0, entry.size() - 1);
  DIR* listing = ::opendir(folder.empty() ? "." : folder.c_str());
  if (listing == nullptr) return false;
  const scope_exit close{[&] { ::closedir(listing); }};
  const auto first = std::ssize(entries);
  while (const dirent* each = ::readdir(listing)) {
    const std::string_view name = each->d_name;
    if ((!name.ends_with(".jar") && !name.ends_with(".JAR")) || name.find(':') != std::string_view::npos) continue;
    std::string jar = concat({folder, name});
    entries.insert(std::upper_bound(entries.begin() + first, entries.end(), jar), std::move(jar));
  }
  return std::ssize(entries) > first;
}

/// The entries of a class path. An empty one stays: it means the working directory.
[[gnu::cold]] inline std::vector<std::string> expand_class_path(std::string_view path) {
  std::vector<std::string> entries;
  for (std::size_t start = 0; start <= path.size();) {
    const std::string entry{path.substr(start, path.find(':', start) - start)};
    if (!add_matching_jars(entry, entries)) entries.push_back(entry);
    start += entry.size() + 1;
  }
  return entries;
}

}  // namespace polyjvm::launcher
