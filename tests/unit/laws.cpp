// Policies with one deliberate fault each, which the laws have to find and show in a small hierarchy.
#include <chrono>
#include <polyjvm/dispatch/inline_cache.hpp>
#include <polyjvm/dispatch/itable.hpp>
#include <polyjvm/testing/laws.hpp>

#include "../support/catch.hpp"

using namespace polyjvm;
using namespace polyjvm::dispatch;
using namespace polyjvm::testing;

namespace {

using rule = const method* (*)(const java_class& receiver, const call& site);

template <rule Select>
struct selects_by : policy {
  static const method* select(const java_class& receiver, class_data& /*table*/, site_data& /*data*/,
                              const call& site) {
    return Select(receiver, site);
  }
};

const method* ignoring_packages(const java_class& receiver, const call& site) {
  const method* found = look_up_in_superclasses(receiver, *site.resolved);
  return found != nullptr && found->is_virtual() ? if_callable(found, receiver, site) : target_of(receiver, site);
}

const method* ignoring_conflicts(const java_class& receiver, const call& site) {
  const method* selected = select_method(receiver, *site.resolved);
  if (selected == nullptr) selected = maximally_specific(receiver, *site.resolved).last_default;
  return if_callable(selected, receiver, site);
}

const method* ignoring_defaults(const java_class& receiver, const call& site) {
  const method* target = target_of(receiver, site);
  return target != nullptr && target->owner->is_interface() ? nullptr : target;
}

const method* trusting_any_receiver(const java_class& receiver, const call& site) {
  return if_concrete(select_method(receiver, *site.resolved));
}

/// Takes the hierarchy to be complete at the first call.
struct closed_world : itable {
  void link(const java_class& type, class_data& table, const class_data* super) {
    itable::link(type, table, super);
    if (has_called && super != nullptr) std::ranges::copy(super->targets, table.targets.begin());
  }

  const method* select(const java_class& receiver, class_data& table, site_data& data, const auto& site) {
    has_called = true;
    return itable::select(receiver, table, data, site);
  }

  std::atomic<bool> has_called = false;
};

struct predicts_resolved : itable {
  static prediction predict(const site_data& /*data*/, const call& site) { return {if_concrete(site.resolved)}; }
};

struct never_forgets : inline_cache<itable> {
  static void forget(site_data& /*data*/, const call& /*site*/) {}
};

/// Keeps class and target in two words. Its first misses sleep between the two, so that the race needs no luck.
struct torn_cache : policy {
  struct site_data {
    std::atomic<const java_class*> receiver;
    std::atomic<const method*> target;
  };

  const method* select(const java_class& receiver, class_data& /*table*/, site_data& data, const call& site) {
    if (data.receiver == &receiver) return data.target;
    const method* target = target_of(receiver, site);
    data.receiver = &receiver;
    if (std::this_thread::get_id() != creator && ++misses < 50)
      std::this_thread::sleep_for(std::chrono::microseconds{20});
    data.target = target;
    return target;
  }

  static void forget(site_data& data, const call& /*site*/) { data.receiver = nullptr; }

  std::thread::id creator = std::this_thread::get_id();
  std::atomic<int> misses = 0;
};

template <class Policy>
void expect_broken(const std::string& law, int most_classes, const law_settings& settings = {.hierarchies = 8}) {
  const std::string failure = check_laws<Policy>(settings).value_or("no failure");
  CAPTURE(failure);
  CHECK(failure.starts_with("The law of " + law + " is broken"));
  CHECK(std::ranges::count(failure, '\n') - 2 <= most_classes);
}

}  // namespace

TEST_CASE("The laws catch a policy that ignores packages") {
  expect_broken<selects_by<ignoring_packages>>("selection", 2);
}
TEST_CASE("The laws catch a policy that ignores conflicts") {
  expect_broken<selects_by<ignoring_conflicts>>("selection", 5);
}
TEST_CASE("The laws catch a policy that ignores defaults") {
  expect_broken<selects_by<ignoring_defaults>>("selection", 3);
}
TEST_CASE("The laws catch an unchecked invokeinterface") {
  expect_broken<selects_by<trusting_any_receiver>>("selection", 2);
}
TEST_CASE("The laws catch a policy that misses late classes") { expect_broken<closed_world>("late loading", 3); }
TEST_CASE("The laws catch a wrong prediction") { expect_broken<predicts_resolved>("selection", 2); }
TEST_CASE("The laws catch a cache that keeps unloaded classes") { expect_broken<never_forgets>("unloading", 3); }
TEST_CASE("The laws catch a torn cache entry") {
  expect_broken<torn_cache>("racing threads", 8, {.hierarchies = 8, .classes = 10});
}

TEST_CASE("A failure names the call and prints the hierarchy") {
  CHECK(check_laws<selects_by<ignoring_packages>>().value_or("") ==
        "The law of selection is broken (seed 1).\n"
        "invokevirtual p.C4.c on a q.C16: select gave q.C16.c, but the rules give p.C4.c\n"
        "  abstract class p.C4 { c() {} }\n"
        "  class q.C16 extends p.C4 { public c() {} }\n");
}
