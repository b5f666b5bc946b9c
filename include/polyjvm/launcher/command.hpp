#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "polyjvm/embed/program.hpp"
#include "polyjvm/runtime/options.hpp"

namespace polyjvm::launcher {

/// What a command line asks for.
struct command {
  enum class action : std::uint8_t { none, run, help, list_policies };

  action wish = action::none;
  options settings{};
  embed::program job{};
  std::string dispatch{};  // empty for the default, as is `loop`
  std::string loop{};
  std::optional<std::string> class_path{};  // as it was written
  bool takes_signals = true;
  std::string notes{};  // for the standard error stream
};

}  // namespace polyjvm::launcher
