#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace polyjvm::embed {

/// What `java` is asked to run.
struct program {
  enum class kind : std::uint8_t { none, main_class, jar, module, source_file };
  enum class stream : std::uint8_t { none, output, error };

  kind form = kind::none;
  std::string name{};  // for a source file, the module and class that run it
  std::vector<std::string> arguments{};
  stream prints_version_to = stream::none;
};

}  // namespace polyjvm::embed
