// java.util.TimeZone: the machine's zone.
#pragma once

#include <cstdio>
#include <ctime>

#include "polyjvm/jdk/os/system_files.hpp"
#include "polyjvm/native/native_table.hpp"

namespace polyjvm::jdk::os {

/// Empty if the zone has no name.
inline std::string configured_zone(thread& self) {
  const char* variable = std::getenv("TZ");
  if (variable != nullptr && *variable != '\0') return variable + (*variable == ':' ? 1 : 0);
  constexpr std::string_view database = "zoneinfo/";
  const std::string link = read_link(self, "/etc/localtime");
  if (const std::size_t start = link.find(database); start != std::string::npos)
    return link.substr(start + database.size());
  const std::string line = read_file(self, "/etc/timezone");
  return line.substr(0, line.find('\n'));
}

inline ref system_zone(thread& self, ref /*java_home*/) {
  constexpr std::string_view variant = "posix/";
  const std::string name = configured_zone(self);
  return name.empty() ? nullptr : new_string(self, name.c_str() + (name.starts_with(variant) ? variant.size() : 0));
}

/// For a zone that the library does not know by name.
inline ref system_offset(thread& self) {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  ::localtime_r(&now, &local);
  const auto minutes = static_cast<int>(std::abs(local.tm_gmtoff) / 60);
  std::array<char, 32> name{};
  std::snprintf(name.data(), name.size(), "GMT%c%02d:%02d", local.tm_gmtoff < 0 ? '-' : '+', minutes / 60,
                minutes % 60);
  return new_string(self, minutes == 0 ? "GMT" : name.data());
}

[[gnu::cold]] inline void bind_time_zone(native_table& natives) {
  natives.in("java/util/TimeZone").add("getSystemTimeZoneID", system_zone).add("getSystemGMTOffsetID", system_offset);
}

}  // namespace polyjvm::jdk::os
