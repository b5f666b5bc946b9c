#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace polyjvm {

/// How bytecode becomes ops. No program can tell the modes apart but by their speed.
enum class translation_mode : std::uint8_t {
  literal,    // one op for each bytecode, with nothing folded, inlined or short-cut
  baseline,   // loads, constants and stores folded into operands
  optimised,  // baseline first; a hot method is translated again, with inlining
  eager,      // optimised, but a method is hot almost at once: for testing the optimiser
};

struct options {
  std::vector<std::string> class_path{};
  /// Empty for `JAVA_HOME`, or else the JDK that `java` on `PATH` belongs to.
  std::string java_home{};
  std::vector<std::pair<std::string, std::string>> properties{};
  /// In bytes; 0 for a quarter of the memory that the machine or its control group allows.
  std::size_t max_heap = 0;
  /// In bytes, as `java -Xss` counts them.
  std::size_t stack_size = std::size_t{1} << 20;
  translation_mode translation = translation_mode::optimised;
  /// If not 0, the collector runs whenever this many bytes have been allocated.
  std::size_t gc_stress = 0;
};

}  // namespace polyjvm
