// The constants of the file that `--record` writes and `testing::replay` reads. docs/policies.md describes it.
#pragma once

#include <cstdint>
#include <string_view>

namespace polyjvm::dispatch::recording_format {

inline constexpr std::string_view magic = "polyjvm-calls\n";
inline constexpr std::uint32_t version = 1;

/// The first number of a record. A call's is `first_call` plus the number of its site.
enum tag : std::uint8_t { end_of_run, end_at_limit, class_linked, site_added, class_unloaded, first_call = 8 };

}  // namespace polyjvm::dispatch::recording_format
