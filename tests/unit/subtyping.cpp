#include <polyjvm/testing/random_classes.hpp>

#include "../support/catch.hpp"
#include "../support/naive_jvms.hpp"

using namespace polyjvm;
using testing::hierarchy;

TEST_CASE("Subtyping in random hierarchies is the closure of the direct supertypes") {
  hierarchy classes;
  testing::random_classes random{classes, GENERATE(range(1U, 11U))};
  for (int count = 0; count < 40; ++count) random.add();
  for (const java_class* type : classes.classes()) {
    for (const java_class* super : classes.classes()) {
      CAPTURE(type->name, super->name);
      const bool expected = naive::is_a(*type, *super);
      REQUIRE(is_subtype(*type, *super) == expected);
      if (is_in_display(*super)) REQUIRE((type->display.at(super->depth) == super->id()) == expected);
      REQUIRE(std::ranges::count(type->all_interfaces, super) == (expected && super != type && super->is_interface()));
    }
  }
}

TEST_CASE("A chain may be deeper than the display") {
  hierarchy classes;
  std::vector<java_class*> chain{&classes.root()};
  while (chain.size() < 3 * java_class::display_size) {
    chain.push_back(&classes.define({.name = concat({"C", chain.size()}), .super = chain.back()}));
  }
  for (const java_class* type : chain) {
    for (const java_class* super : chain) REQUIRE(is_subtype(*type, *super) == (type->depth >= super->depth));
  }
}

TEST_CASE("Arrays of references are covariant") {
  hierarchy classes;
  java_class& shape = classes.define({.name = "Shape", .flags = testing::public_interface});
  java_class& circle = classes.define({.name = "Circle", .interfaces = {&shape}});
  java_class& circles = classes.array_of(circle);
  java_class& objects = classes.array_of(classes.root());
  java_class& cloneable = *classes.classes()[1];

  CHECK(is_subtype(circles, classes.array_of(shape)));
  CHECK(is_subtype(classes.array_of(shape), objects));
  CHECK(is_subtype(circles, classes.root()));
  CHECK(is_subtype(circles, cloneable));
  CHECK(is_subtype(classes.array_of(circles), objects));
  CHECK(is_subtype(classes.array_of(circles), classes.array_of(cloneable)));
  CHECK_FALSE(is_subtype(classes.array_of(shape), circles));
  CHECK_FALSE(is_subtype(circles, shape));
  CHECK_FALSE(is_subtype(circles, classes.array_of(objects)));
  CHECK_FALSE(is_subtype(classes.root(), objects));
}

TEST_CASE("Arrays of primitives are not") {
  hierarchy classes;
  java_class& integer = classes.primitive('I');
  java_class& integers = classes.array_of(integer);
  java_class& objects = classes.array_of(classes.root());

  CHECK(is_subtype(integers, integers));
  CHECK(is_subtype(integers, classes.root()));
  CHECK(is_subtype(classes.array_of(integers), objects));
  CHECK_FALSE(is_subtype(integers, objects));
  CHECK_FALSE(is_subtype(integers, classes.array_of(classes.primitive('J'))));
  CHECK_FALSE(is_subtype(integer, classes.root()));
}
