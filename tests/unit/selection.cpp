#include <map>
#include <polyjvm/model/selection.hpp>
#include <polyjvm/testing/random_classes.hpp>

#include "../support/catch.hpp"
#include "../support/naive_jvms.hpp"

using namespace polyjvm;
using namespace polyjvm::testing;

namespace {

constexpr unsigned package_private = 0;

std::string_view error_from(auto action) {
  try {
    action();
    return "no error";
  } catch (const java_error& error) {
    return error.type();
  }
}

/// The class whose method a call runs, or the error that it throws.
std::string_view result_of(const java_class& receiver, const call& site) {
  if (const method* target = target_of(receiver, site)) return target->owner->name;
  return error_from([&] { throw_selection_error(receiver, site); });
}

/// Makes classes that declare at most the one method `m`.
struct fixture : hierarchy {
  static std::vector<method_sketch> declaring(std::optional<unsigned> flags) {
    return flags ? std::vector<method_sketch>{{"m", *flags}} : std::vector<method_sketch>{};
  }

  java_class* a_class(const char* name, java_class* super, std::optional<unsigned> flags,
                      const std::vector<java_class*>& interfaces = {}) {
    return &define({.name = name, .super = super, .interfaces = interfaces, .methods = declaring(flags)});
  }

  java_class* an_interface(const char* name, std::optional<unsigned> flags,
                           const std::vector<java_class*>& interfaces = {}) {
    return &define({.name = name, .flags = public_interface, .interfaces = interfaces, .methods = declaring(flags)});
  }

  static std::string_view invoke(const java_class* referenced, const java_class* receiver) {
    return result_of(*receiver, {resolve(*referenced, "m"), referenced});
  }

  static std::string_view invoke_special(const java_class* caller, const java_class* referenced) {
    std::string_view owner;
    const call site{resolve(*referenced, "m"), referenced};
    const std::string_view error = error_from([&] { owner = select_special(*caller, site).owner->name; });
    return owner.empty() ? error : owner;
  }
};

}  // namespace

TEST_CASE_METHOD(fixture, "The lowest overrider is selected; static and private methods are none") {
  java_class* top = a_class("Top", nullptr, access::public_);
  java_class* middle = a_class("Middle", top, access::protected_);
  CHECK(invoke(top, a_class("Inherits", middle, {})) == "Middle");
  CHECK(invoke(top, a_class("Private", middle, access::private_)) == "Middle");
  CHECK(invoke(top, a_class("Static", middle, access::public_ | access::static_)) == "Middle");
}

TEST_CASE_METHOD(fixture, "A private method selects itself") {
  java_class* top = a_class("Top", nullptr, access::private_);
  CHECK(invoke(top, a_class("Below", top, access::public_)) == "Top");
  CHECK(needs_no_selection(*resolve(*top, "m")));
}

TEST_CASE_METHOD(fixture, "A package-private method is overridden only from its run-time package") {
  java_class* top = a_class("p/Top", nullptr, package_private);
  java_class* foreign = a_class("q/Foreign", top, access::public_);
  CHECK(invoke(top, foreign) == "p/Top");
  CHECK(invoke(top, a_class("p/Back", foreign, package_private)) == "p/Back");
  CHECK(invoke(top, &define({.name = "p/OtherLoader", .super = top, .methods = {{"m"}}, .loader = 1})) == "p/Top");
}

TEST_CASE_METHOD(fixture, "An overrider can open a package-private method to other packages") {
  java_class* top = a_class("p/Top", nullptr, package_private);
  CHECK(invoke(top, a_class("q/Below", a_class("p/Opens", top, access::protected_), package_private)) == "q/Below");
  CHECK(invoke(top, a_class("q/Below2", a_class("p/Keeps", top, package_private), access::public_)) == "p/Keeps");
}

TEST_CASE_METHOD(fixture, "A class's method beats a default, and a subinterface's default its superinterface's") {
  java_class* upper = an_interface("Upper", access::public_);
  java_class* lower = an_interface("Lower", access::public_, {upper});
  CHECK(invoke(upper, a_class("Both", nullptr, {}, {lower, upper})) == "Lower");
  CHECK(invoke(upper, a_class("Heir", a_class("Base", nullptr, access::public_), {}, {lower})) == "Base");
}

TEST_CASE_METHOD(fixture, "One default beside an unrelated abstract method is selected") {
  java_class* abstract = an_interface("Abstract", public_abstract);
  CHECK(invoke(abstract, a_class("C", nullptr, {}, {abstract, an_interface("Default", access::public_)})) == "Default");
}

TEST_CASE_METHOD(fixture, "Conflicting defaults are an IncompatibleClassChangeError") {
  java_class* left = an_interface("Left", access::public_);
  java_class* both = a_class("Both", nullptr, {}, {left, an_interface("Right", access::public_)});
  CHECK(invoke(left, both) == errors::incompatible_class_change);
  CHECK(invoke(both, both) == errors::incompatible_class_change);
}

TEST_CASE_METHOD(fixture, "A missing or abstract implementation is an AbstractMethodError") {
  java_class* abstract = an_interface("Abstract", public_abstract);
  java_class* given = an_interface("Given", access::public_);
  java_class* withdrawn = an_interface("Withdrawn", public_abstract, {given});
  CHECK(invoke(abstract, a_class("Missing", nullptr, {}, {abstract})) == errors::abstract_method);
  CHECK(invoke(given, a_class("Lacks", nullptr, {}, {withdrawn})) == errors::abstract_method);
  CHECK(invoke(given, a_class("Hidden", a_class("Base", nullptr, public_abstract), {}, {given})) ==
        errors::abstract_method);
}

TEST_CASE_METHOD(fixture, "invokeinterface wants a receiver of the interface and a public method") {
  java_class* upper = an_interface("Upper", public_abstract);
  java_class* lower = an_interface("Lower", {}, {upper});
  CHECK(invoke(upper, a_class("Stranger", nullptr, access::public_)) == errors::incompatible_class_change);
  CHECK(invoke(lower, a_class("OnlyUpper", nullptr, access::public_, {upper})) == errors::incompatible_class_change);
  CHECK(invoke(upper, a_class("Protected", nullptr, access::protected_, {upper})) == errors::illegal_access);
}

TEST_CASE_METHOD(fixture, "A super call starts at the caller's superclass, whichever class it names") {
  java_class* top = a_class("Top", nullptr, access::public_);
  java_class* caller = a_class("Caller", a_class("Middle", top, access::public_), access::public_);
  CHECK(invoke_special(caller, top) == "Middle");
  CHECK(invoke_special(caller, caller) == "Caller");
  CHECK(invoke_special(a_class("Heir", a_class("Abstract", top, public_abstract), {}), top) == errors::abstract_method);
}

TEST_CASE_METHOD(fixture, "A super call can name an interface") {
  java_class* left = an_interface("Left", access::public_);
  java_class* inherits = an_interface("Inherits", {}, {left});
  java_class* torn = an_interface("Torn", {}, {left, an_interface("Right", access::public_)});
  java_class* caller = a_class("Caller", nullptr, access::public_, {inherits, torn});
  CHECK(invoke_special(caller, inherits) == "Left");
  CHECK(invoke_special(caller, torn) == errors::incompatible_class_change);
}

TEST_CASE("Calls in random hierarchies end as a literal reading of the specification says") {
  std::map<std::string_view, int> endings;
  for (unsigned seed = 1; seed <= 60; ++seed) {
    hierarchy classes;
    random_classes random{classes, seed};
    for (int count = 0; count < 25; ++count) random.add();
    for (const java_class* referenced : classes.classes()) {
      for (const char* name : random_method_names) {
        const method* resolved = resolve(*referenced, name);
        if (resolved == nullptr || resolved->is_static()) continue;
        for (const java_class* receiver : classes.classes()) {
          if (!can_have_instances(*receiver) || !(referenced->is_interface() || is_subtype(*receiver, *referenced)))
            continue;
          const naive::outcome expected = naive::invoke(*receiver, *referenced, *resolved);
          CAPTURE(seed, referenced->name, name, receiver->name);
          REQUIRE(result_of(*receiver, {resolved, referenced}) ==
                  (expected.target != nullptr ? expected.target->owner->name : expected.error));
          ++endings[expected.error];
        }
      }
    }
  }
  // The hierarchies must be worth the name.
  for (const char* ending : {"", errors::abstract_method, errors::illegal_access, errors::incompatible_class_change}) {
    CHECK(endings[ending] > 1000);
  }
}
