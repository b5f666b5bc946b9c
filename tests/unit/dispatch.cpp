#include <polyjvm/dispatch/devirtualize.hpp>
#include <polyjvm/dispatch/global_cache.hpp>
#include <polyjvm/dispatch/imt.hpp>
#include <polyjvm/dispatch/inline_cache.hpp>
#include <polyjvm/dispatch/itable.hpp>
#include <polyjvm/dispatch/polymorphic_cache.hpp>
#include <polyjvm/dispatch/row_displacement.hpp>
#include <polyjvm/dispatch/split.hpp>
#include <polyjvm/dispatch/vtable_search.hpp>
#include <polyjvm/testing/laws.hpp>
#include <tuple>

#include "../../examples/custom/method_cache.hpp"
#include "../support/catch.hpp"
#include "../support/naive_jvms.hpp"

using namespace polyjvm;
using namespace polyjvm::dispatch;
using namespace polyjvm::testing;

namespace {

// The tiny sizes force conflicts. The last three put `devirtualize` over every policy.
using policies =
    std::tuple<linear_search, vtable_search, vtable, itable, imt<>, row_displacement, inline_cache<itable>,
               polymorphic_cache<itable>, global_cache<linear_search>, split<vtable, inline_cache<imt<1>>>,
               method_cache, devirtualize<itable>,
               split<devirtualize<polymorphic_cache<vtable, 2>>, devirtualize<global_cache<vtable_search, 2>>>,
               split<devirtualize<inline_cache<linear_search>>, devirtualize<imt<2>>>,
               devirtualize<split<devirtualize<row_displacement>, devirtualize<row_displacement>>>>;

/// An interface with the methods `a` and `b`, a site that calls `b`, and five classes that implement both.
template <class Policy>
struct five_receivers : dispatcher<Policy> {
  five_receivers() {
    java_class& interface = this->define(
        {.name = "I", .flags = public_interface, .methods = {{"a", public_abstract}, {"b", public_abstract}}});
    for (const char* name : {"A", "B", "C", "D", "E"}) {
      this->link(this->define({.name = name, .interfaces = {&interface}, .methods = {{"a"}, {"b"}}}));
    }
    this->add_site(interface, *resolve(interface, "b"));
  }

  /// Calls with the classes that the letters name, and counts one kind of step.
  int count(std::string_view wanted, std::string_view receivers) {
    int steps = 0;
    const auto observer = [&](std::string_view counter, const auto& /*detail*/) { steps += counter == wanted ? 1 : 0; };
    for (const char& letter : receivers) {
      const java_class& receiver = this->named({&letter, 1});
      CHECK(this->select(this->sites().front(), receiver, observer) == resolve(receiver, "b"));
    }
    return steps;
  }
};

}  // namespace

TEMPLATE_LIST_TEST_CASE("A policy obeys the laws", "", policies) {
  CHECK(check_laws<TestType>({.hierarchies = 10}).value_or("") == "");
}

TEMPLATE_LIST_TEST_CASE("A policy selects as a naive reading of the specification does", "", policies) {
  const unsigned seed = GENERATE(range(101U, 105U));
  CAPTURE(seed);
  trial<TestType> vm;
  random_classes random{vm, seed};
  for (int count = 0; count < 25; ++count) vm.link_with_sites(random.add());
  REQUIRE(vm.sites().size() > 25);
  for (auto& site : vm.sites()) {
    for (const java_class* receiver : vm.classes()) {
      const call& resolution = site.resolution;
      if (!can_receive(*receiver, resolution)) continue;
      REQUIRE(vm.select(site, *receiver) ==
              naive::invoke(*receiver, *resolution.referenced, *resolution.resolved).target);
    }
  }
}

TEST_CASE("Caches report their hits") {
  CHECK(five_receivers<inline_cache<itable>>{}.count(cache_hit, "AABBA") == 2);
  CHECK(five_receivers<devirtualize<itable>>{}.count(cache_hit, "AABBA") == 1);
  CHECK(five_receivers<polymorphic_cache<itable>>{}.count(cache_hit, "ABCDABCD") == 4);
  CHECK(five_receivers<global_cache<itable>>{}.count(cache_hit, "ABCDEABCDE") == 5);
  CHECK(five_receivers<global_cache<itable, 1>>{}.count(cache_miss, "ABAA") == 3);
  CHECK(five_receivers<split<inline_cache<itable>, itable>>{}.count(cache_hit, "AAA") == 0);
  CHECK(five_receivers<split<itable, inline_cache<itable>>>{}.count(cache_hit, "AAA") == 2);
}

TEST_CASE("polymorphic_cache gives up on a megamorphic site") {
  five_receivers<polymorphic_cache<row_displacement>> vm;
  CHECK(vm.count(cache_miss, "ABCDE") == 5);
  CHECK(vm.count(cache_miss, "AA") == 2);
  CHECK(vm.count(search_step, "AA") == 0);
}

TEST_CASE("Searches report their steps") {
  CHECK(five_receivers<linear_search>{}.count(search_step, "A") == 2);
  CHECK(five_receivers<vtable_search>{}.count(search_step, "A") == 2);
  CHECK(five_receivers<itable>{}.count(search_step, "A") == 1);
  CHECK(five_receivers<imt<1>>{}.count(search_step, "A") == 2);
  CHECK(five_receivers<row_displacement>{}.count(search_step, "A") == 0);
}

TEMPLATE_TEST_CASE("A policy lists its tables and counts their bytes", "", vtable_search, vtable, itable, imt<>,
                   row_displacement, (split<linear_search, imt<>>)) {
  five_receivers<TestType> vm;
  const java_class& type = vm.named("C");
  const table_listings tables = vm.tables_of(type);
  REQUIRE(!tables.empty());
  CHECK(std::ranges::count(tables.back().entries, resolve(type, "b"), &table_listing::entry::target) == 1);
  CHECK(vm.table_bytes() > 5 * tables.back().entries.size() * sizeof(void*));
}

TEST_CASE("row_displacement gives the cells of an unloaded class to the next") {
  five_receivers<row_displacement> vm;
  const std::size_t bytes = vm.table_bytes();
  for (int round = 0; round < 10; ++round) {
    vm.unload(vm.named("E"));
    vm.link(vm.define({.name = "E", .interfaces = {&vm.named("I")}, .methods = {{"a"}, {"b"}}}));
  }
  CHECK(vm.table_bytes() == bytes);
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
