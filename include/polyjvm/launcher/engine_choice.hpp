// Listing and choosing among the engines that a launcher was built with. Of several that fit, the last is chosen.
#pragma once

#include <algorithm>
#include <span>

#include "polyjvm/launcher/named_engine.hpp"
#include "polyjvm/launcher/usage.hpp"

namespace polyjvm::launcher {

using engine_list = std::span<const named_engine>;

/// One category of policy.
struct axis {
  const char* name;
  std::string named_engine::* policy;

  /// Calls `visit` with each distinct name.
  void for_each_policy(engine_list engines, auto visit) const {
    for (const named_engine& each : engines) {
      if (&*std::ranges::find(engines, each.*policy, policy) == &each) visit(each.*policy);
    }
  }

  bool fits(const named_engine& engine, std::string_view wanted) const {
    return wanted.empty() || engine.*policy == wanted;
  }

  void check(engine_list engines, std::string_view wanted) const {
    if (std::ranges::any_of(engines, [&](const named_engine& each) { return fits(each, wanted); })) return;
    std::string known;
    for_each_policy(engines, [&](const std::string& each) { known += concat({known.empty() ? "" : ", ", each}); });
    refuse({"unknown ", name, " policy '", wanted, "'; this launcher has ", known});
  }
};

inline constexpr axis dispatch_axis{"dispatch", &named_engine::dispatch};
inline constexpr axis loop_axis{"loop", &named_engine::loop};

/// Empty if the policy comes with every loop of the launcher.
[[gnu::cold]] inline std::string loop_restriction(engine_list engines, std::string_view dispatch) {
  std::string options;
  bool lacks_one = false;
  loop_axis.for_each_policy(engines, [&](const std::string& loop) {
    const auto combines = [&](const named_engine& each) { return each.dispatch == dispatch && each.loop == loop; };
    if (std::ranges::any_of(engines, combines)) {
      options += concat({options.empty() ? " only with " : " or ", "--loop=", loop});
    } else {
      lacks_one = true;
    }
  });
  return lacks_one ? options : "";
}

[[gnu::cold]] inline std::string list_policies(engine_list engines) {
  std::string lines;
  for (const axis& category : {dispatch_axis, loop_axis}) {
    category.for_each_policy(engines, [&](const std::string& each) {
      lines += concat({category.name, " ", each, category.fits(engines.back(), each) ? " (default)" : "",
                       category.policy == dispatch_axis.policy ? loop_restriction(engines, each) : "", "\n"});
    });
  }
  return lines;
}

/// An empty name leaves the choice open.
[[gnu::cold]] inline const named_engine& choose_engine(engine_list engines, std::string_view dispatch,
                                                       std::string_view loop) {
  dispatch_axis.check(engines, dispatch);
  loop_axis.check(engines, loop);
  for (auto each = engines.rbegin(); each != engines.rend(); ++each) {
    if (dispatch_axis.fits(*each, dispatch) && loop_axis.fits(*each, loop)) return *each;
  }
  refuse({"this launcher does not combine ", dispatch, " with ", loop, ": it has that policy",
          loop_restriction(engines, dispatch)});
}

}  // namespace polyjvm::launcher
