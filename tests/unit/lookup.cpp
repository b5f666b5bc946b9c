#include <polyjvm/testing/random_classes.hpp>

#include "../support/catch.hpp"
#include "../support/naive_jvms.hpp"

using namespace polyjvm;
using namespace polyjvm::testing;

TEST_CASE("A field is sought in the class, then in its interfaces, then in its superclass") {
  hierarchy classes;
  java_class& far = classes.define({.name = "Far", .flags = public_interface, .fields = {{"x"}, {"y"}}});
  java_class& near = classes.define({.name = "Near", .flags = public_interface, .interfaces = {&far}});
  java_class& above = classes.define({.name = "Above", .fields = {{"x"}, {"y"}, {"z"}}});
  java_class& below = classes.define({.name = "Below", .super = &above, .interfaces = {&near}, .fields = {{"x"}}});

  CHECK(look_up_field(below, {"x", "I"})->owner == &below);
  CHECK(look_up_field(below, {"y", "I"})->owner == &far);
  CHECK(look_up_field(below, {"z", "I"})->owner == &above);
  CHECK(look_up_field(below, {"z", "J"}) == nullptr);
}

TEST_CASE("Look-up through many diamonds takes no exponential time") {
  hierarchy classes;
  java_class* top = &classes.define({.name = "Top", .flags = public_interface, .methods = {{"m"}}});
  for (int level = 0; level < 60; ++level) {
    const auto extend = [&](const char* prefix, const std::vector<java_class*>& supers) {
      return &classes.define({.name = concat({prefix, level}), .flags = public_interface, .interfaces = supers});
    };
    top = extend("Join", {extend("Left", {top}), extend("Right", {top})});
  }
  CHECK(look_up_field(*top, {"absent", "I"}) == nullptr);
  CHECK(resolve(*top, "m")->owner->name == "Top");
}

TEST_CASE("Overloads are told apart by their descriptors") {
  hierarchy classes;
  const java_class& type =
      classes.define({.name = "C", .methods = {{"m", access::public_, "(I)V"}, {"m", access::public_, "(J)V"}}});
  CHECK(resolve(type, "m", "(I)V")->argument_slots == 2);
  CHECK(resolve(type, "m", "(J)V")->argument_slots == 3);
  CHECK(resolve(type, "m", "(F)V") == nullptr);
}

TEST_CASE("An interface sees only the public methods of Object") {
  hierarchy classes;
  const java_class& type = classes.define({.name = "I", .flags = public_interface});
  CHECK(resolve(type, "toString")->owner == &classes.root());
  CHECK(resolve(type, "clone") == nullptr);
}

TEST_CASE("The static and private methods of an interface are not inherited") {
  hierarchy classes;
  java_class& above = classes.define({.name = "I",
                                      .flags = public_interface,
                                      .methods = {{"s", access::public_ | access::static_}, {"p", access::private_}}});
  const java_class& below = classes.define({.name = "C", .interfaces = {&above}});
  for (const char* name : {"s", "p"}) {
    CHECK(resolve(above, name) != nullptr);
    CHECK(resolve(below, name) == nullptr);
  }
}

TEST_CASE("Method look-up in random hierarchies finds what the specification allows") {
  hierarchy classes;
  random_classes random{classes, GENERATE(range(1U, 51U))};
  for (int count = 0; count < 25; ++count) {
    const java_class& type = random.add();
    for (const char* name : random_method_names) {
      CAPTURE(type.name, name);
      const std::vector<const method*> allowed = naive::resolutions(type, name);
      const method* found = resolve(type, name);
      REQUIRE((found != nullptr ? std::ranges::count(allowed, found) == 1 : allowed.empty()));
    }
  }
}
