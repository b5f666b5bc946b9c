// How much memory this process may use.
#pragma once

#include <charconv>
#include <limits>

#include "polyjvm/support/mapping.hpp"
#include "polyjvm/support/read_file.hpp"
#include "polyjvm/support/text.hpp"

namespace polyjvm {

/// The tightest memory limit on the control groups in `membership`, the text of /proc/self/cgroup, and on their
/// ancestors. A container may see only its own group, as the root, and the walk upward finds that too.
[[gnu::cold]] inline std::size_t control_group_limit(std::string_view membership, std::string_view mount_point) {
  std::size_t tightest = std::numeric_limits<std::size_t>::max();
  const auto walk = [&](std::string_view marker, std::string_view hierarchy, std::string_view file) {
    const std::size_t line = membership.find(marker);
    if (line == std::string_view::npos) return false;
    std::string_view group = membership.substr(line + marker.size());
    for (group = group.substr(0, group.find('\n'));; group = group.substr(0, group.rfind('/'))) {
      const std::string text = read_file(concat({mount_point, hierarchy, group, file})).value_or("");
      std::size_t limit = tightest;  // stays so for "max"
      std::from_chars(text.data(), text.data() + text.size(), limit);
      tightest = std::min(tightest, limit);
      if (group.size() <= 1 || !group.starts_with('/')) return true;
    }
  };
  const bool is_version_1 = walk(":memory:", "/memory", "/memory.limit_in_bytes");
  if (!is_version_1) walk("0::", "", "/memory.max");
  return tightest;
}

/// The machine's memory, or the limit of the process's control group if that is less.
[[gnu::cold]] inline std::size_t memory_limit() {
  return std::min(static_cast<std::size_t>(::sysconf(_SC_PHYS_PAGES)) * page_size(),
                  control_group_limit(read_file("/proc/self/cgroup").value_or(""), "/sys/fs/cgroup"));
}

}  // namespace polyjvm
