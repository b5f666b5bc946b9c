// Seeded random hierarchies, dense in the cases that selection finds hard.
#pragma once

#include <algorithm>
#include <array>
#include <random>

#include "polyjvm/testing/hierarchy.hpp"

namespace polyjvm::testing {

/// The names of all methods in random classes. They are few, so that declarations collide, and include Object's.
inline constexpr std::array random_method_names{"a", "b", "c", "toString", "clone"};

/// Classes that a JVM would load although javac would refuse most of them: with conflicting defaults, abstract methods
/// left unimplemented, and overriders that narrow access, in two packages of two loaders.
class random_classes {
 public:
  random_classes(hierarchy& target, unsigned seed) : target_(target), engine_(seed) {}

  /// A number below `bound`. The standard distributions would give other numbers with another standard library.
  std::size_t below(std::size_t bound) { return engine_() % bound; }

  java_class& add() {
    const bool is_interface = below(3) == 0;
    class_sketch sketch{.name = concat({below(2) == 0 ? "p/" : "q/", is_interface ? "I" : "C", ++count_})};
    sketch.loader = below(5) == 0 ? 1 : 0;
    sketch.flags = is_interface ? public_interface : (below(4) == 0 ? public_abstract : access::public_);
    if (!is_interface) sketch.super = pick(false);
    for (std::size_t count = below(3); count > 0; --count) {
      java_class* chosen = pick(true);
      if (std::ranges::count(sketch.interfaces, chosen) == 0) sketch.interfaces.push_back(chosen);
    }
    for (const char* name : random_method_names) {
      if (below(5) < 2) sketch.methods.push_back({name, method_flags(is_interface)});
    }
    return target_.define(sketch);
  }

 private:
  /// Mostly a recent one, which makes the hierarchy deep.
  java_class* pick(bool wants_interface) {
    java_class* chosen = nullptr;
    for (java_class* each : target_.classes()) {
      if (each->is_interface() != wants_interface || each->is_array()) continue;
      if (chosen == nullptr || below(2) == 0) chosen = each;
    }
    return chosen;
  }

  unsigned method_flags(bool is_in_interface) {
    if (below(10) == 0) return below(2) == 0 ? access::private_ : access::public_ | access::static_;
    constexpr std::array<unsigned, 6> visibilities{access::public_, access::public_, access::protected_, 0, 0, 0};
    const unsigned visibility = is_in_interface ? access::public_ : visibilities.at(below(visibilities.size()));
    return visibility | (below(is_in_interface ? 2 : 6) == 0 ? access::abstract : 0U);
  }

  hierarchy& target_;
  std::minstd_rand engine_;
  int count_ = 0;
};

}  // namespace polyjvm::testing
