#include <atomic>
#include <polyjvm/dispatch/devirtualize.hpp>
#include <polyjvm/dispatch/inline_cache.hpp>
#include <polyjvm/dispatch/itable.hpp>
#include <polyjvm/dispatch/vtable_search.hpp>
#include <polyjvm/testing/dispatcher.hpp>
#include <polyjvm/testing/random_classes.hpp>
#include <thread>
#include <tuple>

#include "../support/catch.hpp"
#include "../support/naive_jvms.hpp"

using namespace polyjvm;
using namespace polyjvm::dispatch;
using namespace polyjvm::testing;

namespace {

using policies = std::tuple<linear_search, vtable_search, vtable, itable, inline_cache<itable>, devirtualize<itable>,
                            devirtualize<inline_cache<linear_search>>>;

/// Links a class and adds a site for each call that can name it.
void link_with_sites(auto& vm, java_class& type) {
  vm.link(type);
  for (const char* name : random_method_names) {
    const method* resolved = resolve(type, name);
    if (resolved != nullptr && !needs_no_selection(*resolved)) vm.add_site(type, *resolved);
  }
}

/// The verifier sees to the receiver of `invokevirtual`, but any object can reach an `invokeinterface`.
bool can_receive(const java_class& receiver, const call& site) {
  return receiver.is_linked() && can_have_instances(receiver) &&
         (site.referenced->is_interface() || is_subtype(receiver, *site.referenced));
}

std::string name_of(const method* target) { return target != nullptr ? describe(*target) : "an error"; }

void expect(const method* actual, const method* expected, const java_class& receiver, const call& site) {
  if (actual == expected) return;
  FAIL("A call of " << site.referenced->name << "." << site.resolved->name << " on " << receiver.name << " gives "
                    << name_of(actual) << ", not " << name_of(expected));
}

/// Calls each site twice with each receiver, so that a cache both misses and hits. Returns the number of pairs.
int check_all_calls(auto& vm) {
  int pairs = 0;
  for (auto& site : vm.sites()) {
    const policy::prediction predicted = vm.predict(site);
    for (const java_class* receiver : vm.classes()) {
      if (!can_receive(*receiver, site.resolution)) continue;
      const method* expected = target_of(*receiver, site.resolution);
      for (int round = 0; round < 2; ++round) expect(vm.select(site, *receiver), expected, *receiver, site.resolution);
      const bool is_covered = predicted.receiver != nullptr ? predicted.receiver == receiver
                                                            : is_subtype(*receiver, *site.resolution.referenced);
      if (predicted.target != nullptr && is_covered) expect(predicted.target, expected, *receiver, site.resolution);
      ++pairs;
    }
  }
  return pairs;
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("A policy selects as the specification says", "", policies) {
  const unsigned seed = GENERATE(range(1U, 9U));
  CAPTURE(seed);
  dispatcher<TestType> vm;
  random_classes random{vm, seed};
  for (int count = 0; count < 25; ++count) link_with_sites(vm, random.add());
  REQUIRE(vm.sites().size() > 25);
  for (auto& site : vm.sites()) {
    for (const java_class* receiver : vm.classes()) {
      const call& resolution = site.resolution;
      if (!can_receive(*receiver, resolution)) continue;
      const method* expected = naive::invoke(*receiver, *resolution.referenced, *resolution.resolved).target;
      expect(vm.select(site, *receiver), expected, *receiver, resolution);
    }
  }
}

TEMPLATE_LIST_TEST_CASE("A policy agrees with target_of on classes and arrays", "", policies) {
  const unsigned seed = GENERATE(range(100U, 200U));
  CAPTURE(seed);
  dispatcher<TestType> vm;
  random_classes random{vm, seed};
  for (int count = 0; count < 30; ++count) random.add();
  vm.array_of(vm.array_of(random.add()));
  vm.array_of(vm.root());
  vm.array_of(vm.primitive('I'));
  for (java_class* each : vm.classes()) link_with_sites(vm, *each);
  REQUIRE(check_all_calls(vm) > 0);
}

TEMPLATE_LIST_TEST_CASE("Sites stay right as classes are linked after them, in any order", "", policies) {
  const unsigned seed = GENERATE(range(200U, 215U));
  CAPTURE(seed);
  dispatcher<TestType> vm;
  random_classes random{vm, seed};
  for (int count = 0; count < 20; ++count) random.add();
  int pairs = 0;
  for (std::vector<java_class*> waiting = vm.classes(); !waiting.empty();) {
    java_class* next = waiting[random.below(waiting.size())];
    std::erase(waiting, next);
    link_with_sites(vm, *next);
    pairs += check_all_calls(vm);
  }
  REQUIRE(pairs > 0);
}

TEMPLATE_LIST_TEST_CASE("A site forgets an unloaded class, whose address another class takes", "", policies) {
  dispatcher<TestType> vm;
  java_class& interface = vm.define({.name = "I", .flags = public_interface, .methods = {{"a", public_abstract}}});
  java_class& base = vm.define({.name = "Base", .flags = public_abstract, .interfaces = {&interface}});
  link_with_sites(vm, interface);
  link_with_sites(vm, base);

  java_class& first = vm.define({.name = "First", .super = &base, .methods = {{"a"}, {"b"}}});
  const class_id address = first.id();
  vm.link(first);
  check_all_calls(vm);
  vm.unload(first);

  java_class& second = vm.define({.name = "Second", .super = &base, .methods = {{"b"}, {"a"}}});
  REQUIRE(second.id() == address);
  vm.link(second);
  REQUIRE(check_all_calls(vm) > 0);
}

TEMPLATE_LIST_TEST_CASE("Threads share sites while further classes are linked", "", policies) {
  const unsigned seed = GENERATE(range(300U, 303U));
  dispatcher<TestType> vm;
  random_classes random{vm, seed};
  for (int count = 0; count < 12; ++count) link_with_sites(vm, random.add());
  for (int count = 0; count < 20; ++count) random.add();

  std::atomic<int> calls = 0;
  std::atomic<int> faults = 0;
  const auto race = [&](unsigned own_seed) {
    std::minstd_rand choice{own_seed};
    for (auto& site : vm.sites()) {
      for (int round = 0; round < 500; ++round) {
        const java_class& receiver = *vm.classes()[choice() % vm.classes().size()];
        if (!can_receive(receiver, site.resolution)) continue;
        if (vm.select(site, receiver) != target_of(receiver, site.resolution)) ++faults;
        ++calls;
      }
    }
  };
  std::vector<std::thread> threads;
  for (unsigned number = 1; number <= 4; ++number) threads.emplace_back(race, number);
  for (java_class* each : vm.classes()) vm.link(*each);
  for (std::thread& each : threads) each.join();
  CHECK(calls > 1000);
  CHECK(faults == 0);
}

TEST_CASE("devirtualize predicts from the hierarchy, then from the one receiver seen, then not at all") {
  dispatcher<devirtualize<itable>> vm;
  java_class& base = vm.define({.name = "Base", .methods = {{"m"}}});
  java_class& inherits = vm.define({.name = "Inherits", .super = &base});
  java_class& overrides = vm.define({.name = "Overrides", .super = &base, .methods = {{"m"}}});
  vm.link(inherits);
  auto& site = vm.add_site(base, *resolve(base, "m"));
  CHECK(vm.predict(site).target == resolve(base, "m"));
  CHECK(vm.predict(site).receiver == nullptr);

  vm.link(overrides);
  CHECK(vm.predict(site).target == nullptr);
  vm.select(site, overrides);
  CHECK(vm.predict(site).target == resolve(overrides, "m"));
  CHECK(vm.predict(site).receiver == &overrides);

  vm.select(site, inherits);
  CHECK(vm.predict(site).target == nullptr);
}

TEST_CASE("A vtable gives an overrider the slot of what it overrides") {
  dispatcher<vtable> vm;
  java_class& base = vm.define({.name = "p/Base", .methods = {{"open"}, {"closed", 0}}});
  java_class& near = vm.define({.name = "p/Near", .super = &base, .methods = {{"open"}, {"closed", 0}}});
  java_class& far = vm.define({.name = "q/Far", .super = &base, .methods = {{"open"}, {"closed", 0}}});
  vm.link(near);
  vm.link(far);
  const auto slots = [](const java_class& type) { return type.policy_data<vtable::class_data>().targets.size(); };
  CHECK(slots(near) == slots(base));
  CHECK(slots(far) == slots(base) + 1);
}
