// The hierarchies that the microbenchmarks call into, and the sweeps over them.
#pragma once

#include <polyjvm/testing/outline.hpp>
#include <random>

namespace micro {

using namespace polyjvm;

/// Too many for a branch predictor to learn a random order by heart.
inline constexpr std::size_t calls_per_batch = std::size_t{1} << 16;

/// An abstract class `Base` with interfaces of four methods each. The last method of the last interface is `target`.
/// Each receiver's class ends a chain of its own below `Base`, whose first class implements `target` as its last
/// method. So every search goes the longest way.
struct shape {
  std::string sweep;  // what is varied
  int value;
  int receivers = 1;
  bool is_random = false;
  int depth = 1;    // of each chain
  int methods = 4;  // in each class of a chain
  int interfaces = 1;

  /// All names of methods are equally long, so that a comparison has to read them.
  static constexpr const char* target = "method0000";

  std::string label() const { return concat({sweep, ":", value}); }
  std::string qualified(std::string_view name) const { return concat({sweep, value, "/", name}); }
  std::string base() const { return qualified("Base"); }
  std::string interface(int number) const { return qualified(concat({"Interface", number})); }
  std::string referenced(bool is_interface) const { return is_interface ? interface(interfaces - 1) : base(); }
  std::string leaf(int chain) const { return chain_class(chain, depth - 1); }

  /// At least two, or the hierarchy alone would tell the target.
  int chains() const { return std::max(receivers, 2); }

  testing::outline classes() const {
    testing::outline all;
    testing::class_outline top{.name = base(), .flags = testing::public_abstract};
    for (int number = 0; number < interfaces; ++number) {
      all.push_back({.name = interface(number),
                     .flags = testing::public_interface,
                     .methods = declare(1000 + 4 * number, 4, testing::public_abstract, number == interfaces - 1)});
      top.interfaces.push_back(interface(number));
      std::ranges::copy(declare(1000 + 4 * number, 4, access::public_, number == interfaces - 1),
                        std::back_inserter(top.methods));
    }
    all.push_back(top);
    for (int chain = 0; chain < chains(); ++chain) {
      for (int level = 0; level < depth; ++level) {
        all.push_back({.name = chain_class(chain, level),
                       .super = level == 0 ? base() : chain_class(chain, level - 1),
                       .methods = declare(2000 + methods * level, methods, access::public_, level == 0)});
      }
    }
    return all;
  }

  /// The chain of each receiver in a batch.
  std::vector<int> order() const {
    std::mt19937 random{1};
    std::vector<int> chosen;
    while (chosen.size() < calls_per_batch) {
      chosen.push_back(static_cast<int>((is_random ? random() : chosen.size()) % static_cast<unsigned>(receivers)));
    }
    return chosen;
  }

 private:
  std::string chain_class(int chain, int level) const { return qualified(concat({"Chain", chain, "Level", level})); }

  static std::vector<testing::method_sketch> declare(int first, int count, unsigned flags, bool ends_in_target) {
    std::vector<testing::method_sketch> made;
    for (int number = first; number < first + count; ++number) made.push_back({concat({"method", number}), flags});
    if (ends_in_target) made.back().name = target;
    return made;
  }
};

inline shape in_turn(int count) { return {.sweep = "in_turn", .value = count, .receivers = count}; }
inline shape at_random(int count) {
  return {.sweep = "at_random", .value = count, .receivers = count, .is_random = true};
}

inline std::vector<shape> all_shapes() {
  std::vector<shape> all;
  for (const int count : {1, 2, 4, 8, 16, 32, 64}) all.insert(all.end(), {in_turn(count), at_random(count)});
  for (const int count : {1, 2, 4, 8, 16}) all.push_back({.sweep = "depth", .value = count, .depth = count});
  for (const int count : {1, 4, 16, 64}) all.push_back({.sweep = "methods", .value = count, .methods = count});
  for (const int count : {1, 2, 4, 8, 16, 32})
    all.push_back({.sweep = "interfaces", .value = count, .interfaces = count});
  return all;
}

}  // namespace micro
