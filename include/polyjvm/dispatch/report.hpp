// How a policy tells an observer what it does and what it stores.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "polyjvm/model/selection.hpp"

namespace polyjvm::dispatch {

/// The counters that the tools know. A policy may report any other string literal too.
inline constexpr std::string_view cache_hit = "cache hit";
inline constexpr std::string_view cache_miss = "cache miss";
inline constexpr std::string_view search_step = "search step";  // one comparison with a candidate
inline constexpr std::string_view table_load = "table load";    // one access by index

/// Reports one step of `select`, which has to take its site as `const auto&` for that. An observed VM passes a site
/// of a derived type with the member `observe(counter, detail)`; for any other site, this is no code at all.
/// `detail()` gives a `std::string`, and only a trace calls it.
[[gnu::always_inline]] inline void report(const auto& site, [[maybe_unused]] std::string_view counter,
                                          [[maybe_unused]] const auto& detail) {
  if constexpr (requires { site.observe(counter, detail); }) site.observe(counter, detail);
}

[[gnu::always_inline]] inline void report(const auto& site, std::string_view counter) {
  report(site, counter, [] { return std::string{}; });
}

/// One of a class's tables, for people to read.
struct table_listing {
  struct entry {
    std::size_t slot;        // several entries have the same one if they collide
    const method* declared;  // the method whose calls the entry serves
    const method* target;    // null if they throw
  };

  std::string name;
  std::vector<entry> entries{};
};

using table_listings = std::vector<table_listing>;

template <class Element>
std::size_t bytes_of(const std::vector<Element>& table) {
  return table.capacity() * sizeof(Element);
}

}  // namespace polyjvm::dispatch
