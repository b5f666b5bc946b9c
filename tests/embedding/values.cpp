// Calls, objects, fields and exceptions.
#include <list>
#include <thread>

#include "guest.hpp"

using namespace std::string_literals;
using Catch::Matchers::ContainsSubstring;

namespace {

constexpr std::string_view values = "demo.Values";
using point = pj::instance<"demo.Values$Point">;
using named = pj::instance<"demo.Values$Named">;

static_assert(pj::embed::method_descriptor<void> == "()V");
static_assert(pj::embed::method_descriptor<double, std::int64_t, const char*, bool> == "(JLjava/lang/String;Z)D");
static_assert(pj::embed::method_descriptor<std::vector<point>, std::span<const std::byte>, std::optional<int>> ==
              "([BLjava/lang/Integer;)[Ldemo/Values$Point;");
static_assert(pj::embed::is_class_name("[[Ldemo.Point;") && !pj::embed::is_class_name("[") &&
              !pj::embed::is_class_name("int[]"));

}  // namespace

TEST_CASE("Primitives and strings pass both ways") {
  const pj::any_vm vm = start();
  const auto same = [&]<class T>(T value) { return vm.call<T>(guest, "same", value) == value; };
  CHECK(vm.call<int>(guest, "fib", 20) == 6765);
  CHECK(same(true));
  CHECK(same(false));
  CHECK(same(std::int8_t{-128}));
  CHECK(same(u'\uFFFE'));
  CHECK(same(std::int16_t{-2}));
  CHECK(same(std::numeric_limits<std::int64_t>::min() + 1));
  CHECK(same(-1.5F));
  CHECK(same(1e300));
  CHECK(same("é\0漢😀"s));
  CHECK(same(""s));
  CHECK(vm.call<int>(guest, "length", "é\0漢😀"s) == 5);
  CHECK(vm.call<std::string>(guest, "mix", std::int8_t{-1}, std::int64_t{2}, "a", 0.5, true, "b"s) == "-12a0.5trueb");
  CHECK(vm.call<int>(values, "größe") == 7);
}

TEST_CASE("Arrays, boxes and null pass both ways") {
  const pj::any_vm vm = start_under_stress();
  const auto show = [&](const auto& array) { return vm.call<std::string>(values, "show", array); };
  const int numbers[] = {1, -2, 3};
  CHECK(show(numbers) == "[1, -2, 3]");
  CHECK(show(std::span{numbers}.first(0)) == "[]");
  CHECK(show(std::vector<std::uint8_t>{1, 255}) == "[1, -1]");
  CHECK(show(std::vector{true, false}) == "[true, false]");
  CHECK(show(std::list<std::vector<std::string>>{{"a", "é"}, {}}) == "[[a, é], []]");
  CHECK(show(std::vector<std::optional<int>>{4, std::nullopt}) == "[4, null]");
  CHECK(vm.call<std::vector<std::vector<double>>>(values, "grid") == std::vector<std::vector<double>>{{1}, {}, {2, 3}});
  using words = std::vector<std::optional<std::string>>;
  CHECK((vm.call<words>(values, "words") == words{"a", std::nullopt, "😀"}));
  CHECK(thrown_by([&] { vm.call<std::vector<std::string>>(values, "words"); }) == "java.lang.NullPointerException");

  CHECK_FALSE(vm.call<std::optional<std::string>>(guest, "nothing"));
  CHECK_FALSE(vm.call<pj::instance<>>(values, "same", nullptr));
  CHECK_FALSE(vm.call<std::optional<int>>(values, "same", static_cast<const char*>(nullptr)));
  CHECK(vm.call<std::optional<std::int16_t>>(values, "same", std::int16_t{-3}).value_or(0) == -3);
  CHECK(vm.call<double>(values, "same", 2) == 2.0);
  CHECK(thrown_by([&] { vm.call<int>(values, "same", nullptr); }) == "java.lang.NullPointerException");
  CHECK(thrown_by([&] { vm.call<int>(values, "same", 2.5); }) == "java.lang.ClassCastException");

  const std::vector<std::string> many(2000, std::string(50, 'x'));
  CHECK((vm.to_java(many).as<std::vector<std::string>>() == many));
  int faults = 0;
  for (int round = 1000; round < 3000; ++round) {
    const std::string digits = std::to_string(round);
    faults += static_cast<int>(vm.call<std::string>(values, "join", "a", 1, round, round) != "a1" + digits + digits);
  }
  CHECK(faults == 0);
}

TEST_CASE("The C++ types pick the overload, and a mismatch lists the candidates") {
  const pj::any_vm vm = start();
  const auto pick = [&](const auto& value) { return vm.call<std::string>(values, "pick", value); };
  const auto list = vm.construct<"java.util.ArrayList">();
  CHECK(pick(1) == "int");
  CHECK(pick(u'x') == "int");
  CHECK(pick(std::int64_t{1}) == "double");
  CHECK(pick(true) == "Object");
  CHECK(pick("text") == "CharSequence");
  CHECK(pick(list) == "List");
  CHECK(pick(list.as<pj::instance<"java.util.Collection">>()) == "Collection");
  CHECK(pick(pj::instance<>{list}) == "Object");
  CHECK_THROWS_WITH(pick(nullptr), ContainsSubstring("More than one static method fits"));
  CHECK_THROWS_WITH(
      vm.call<int>(guest, "fib", 1.0),
      "java.lang.NoSuchMethodError: No static method fits 'int demo.Guest.fib(double)'. The candidates are:\n"
      "  static 'int demo.Guest.fib(int)'");
  CHECK(thrown_by([&] { vm.call<std::string>(guest, "fib", 1); }) == "java.lang.NoSuchMethodError");
  CHECK(thrown_by([&] { vm.call<int>(guest, "notStatic"); }) == "java.lang.NoSuchMethodError");
  CHECK(thrown_by([&] { vm.call(guest, "<clinit>"); }) == "java.lang.NoSuchMethodError");
  CHECK(thrown_by([&] { list.call("<init>"); }) == "java.lang.NoSuchMethodError");
  CHECK(thrown_by([&] { vm.call("demo.Absent", "main"); }) == "java.lang.ClassNotFoundException");
  CHECK(thrown_by([&] { vm.construct<"java.util.AbstractList">(); }) == "java.lang.InstantiationError");

  list.call("add", "one");
  list.call("add", 0, 2);
  CHECK(list.call<int>("remove", 0) == 2);
  CHECK(list.call<std::string>("get", 0) == "one");
  using builder = pj::instance<"java.lang.StringBuilder">;
  CHECK(vm.construct<"java.lang.StringBuilder">("a").call<builder>("append", 1).call<std::string>("toString") == "a1");
}

TEST_CASE("Objects have constructors, methods and fields") {
  const pj::any_vm vm = start_under_stress();
  const point one = vm.construct<"demo.Values$Point">(3, 4);
  CHECK(one.get<int>("x") == 3);
  CHECK(one.get<std::int64_t>("y") == 4);
  one.set("y", -1);
  one.set("small", std::int8_t{-5});
  vm.call("java.lang.System", "gc");
  one.set("tag", "young");
  vm.call(guest, "churn", 100);
  CHECK(one.get<double>("y") == -1);
  CHECK(one.get<int>("small") == -5);
  CHECK(one.get<std::string>("tag") == "young");
  CHECK(one.call<std::string>("greeting") == "I am point");
  CHECK(vm.get<int>(point::class_name, "made") == 1);
  CHECK(vm.get<std::string>(point::class_name, "KIND") == "named");
  vm.set(point::class_name, "note", "é");
  vm.call(guest, "churn", 100);
  CHECK(vm.get<std::string>(point::class_name, "note") == "é");

  CHECK(thrown_by([&] { one.set("id", 2); }) == "java.lang.IllegalAccessError");
  CHECK(thrown_by([&] { one.set("x", 2.0); }) == "java.lang.NoSuchFieldError");
  CHECK(thrown_by([&] { one.get<int>("made"); }) == "java.lang.NoSuchFieldError");
  CHECK(thrown_by([&] { one.get<int>("z"); }) == "java.lang.NoSuchFieldError");
  CHECK(thrown_by([&] { point{}.get<int>("x"); }) == "java.lang.NullPointerException");
  CHECK(thrown_by([&] { vm.get<int>("demo.Values$Broken", "value"); }) == "java.lang.ExceptionInInitializerError");

  const pj::instance<> any = one;
  CHECK(any.as<named>().is_same(one));
  CHECK_FALSE(vm.construct<"demo.Values$Point">().is_same(one));
  CHECK_FALSE(pj::instance<>{}.as<point>());
  CHECK(vm.call<int>(values, "xOf", any) == 3);
  CHECK(thrown_by([&] { any.as<std::string>(); }) == "java.lang.ClassCastException");
  CHECK(thrown_by([&] { vm.call<int>(values, "xOf", vm.to_java("no point")); }) == "java.lang.ClassCastException");
}

TEST_CASE("A method is looked up once, and its calls are virtual") {
  const pj::any_vm vm = start();
  const auto fib = vm.static_method<int(int)>(guest, "fib");
  const auto make_pixel = vm.constructor<"demo.Values$Pixel">();
  const auto name_of = vm.method<std::string(named)>("name");
  const auto same = vm.method<bool(const named&, const named&)>("equals");
  const named pixel = make_pixel().as<named>();
  CHECK(fib(10) + fib(11) == fib(12));
  CHECK(name_of(pixel) == "pixel");
  CHECK(name_of(vm.constructor<"demo.Values$Point", int, int>()(1, 2).as<named>()) == "point");
  CHECK(same(pixel, pixel));
  CHECK(thrown_by([&] { name_of(nullptr); }) == "java.lang.NullPointerException");
  CHECK(thrown_by([&] { vm.method<int(int)>("hashCode"); }) == "java.lang.IllegalArgumentException");
}

TEST_CASE("A class of another loader can be used, is not mistaken for its namesake, and can be unloaded") {
  const pj::any_vm vm = start();
  auto foreign = vm.call<pj::instance<>>(values, "foreignPoint");
  CHECK(foreign.call<std::string>("name") == "point");
  CHECK(thrown_by([&] { vm.call<int>(values, "xOf", foreign); }) == "java.lang.ClassCastException");
  const auto weak = vm.construct<"java.lang.ref.WeakReference">(foreign.call<pj::instance<>>("getClass"));
  CHECK_FALSE(vm.call<bool>(values, "isCollected", weak));
  std::thread{[dropped = std::move(foreign)] {}}.join();
  CHECK(vm.call<bool>(values, "isCollected", weak));
}

TEST_CASE("Objects and methods outlive their VM, and belong to no other") {
  std::optional vm{start()};
  const auto text = vm->to_java("text");
  const auto fib = vm->static_method<int(int)>(guest, "fib");
  CHECK(thrown_by([&] { start().call(values, "same", text); }) == "java.lang.IllegalArgumentException");
  vm = start();
  CHECK_THROWS_AS(text.call<int>("length"), pj::vm_exited);
  CHECK_THROWS_AS(fib(1), pj::vm_exited);
  CHECK(vm->call<int>(guest, "fib", 1) == 1);
}

TEST_CASE("A Java exception becomes a C++ one, and the VM carries on") {
  const pj::any_vm vm = start();
  CHECK_THROWS_WITH(vm.call(guest, "fail", "café"), "java.lang.IllegalStateException: café");
  CHECK_THROWS_WITH(vm.call(values, "failInCircle"), "demo.Values$Circular");
  CHECK(thrown_by([&] { vm.call<std::string>(guest, "nothing"); }) == "java.lang.NullPointerException");
  CHECK(thrown_by([&] { vm.call<int>(guest, "recurse", 0); }) == "java.lang.StackOverflowError");
  CHECK(thrown_by([&] { vm.to_java(std::vector<std::byte>(40 * pj::mebibyte)); }) == "java.lang.OutOfMemoryError");
  CHECK(vm.call<int>(guest, "count") == 1);
}

TEST_CASE("An exception keeps its cause and frames when its VM is gone") {
  try {
    start().call(values, "failWithCause");
    FAIL("nothing was thrown");
  } catch (const pj::java_throwable& error) {
    CHECK(error.message() == "outer");
    REQUIRE(error.frames().size() == 1);
    CHECK(error.frames()[0].method_name == "failWithCause");
    REQUIRE(error.cause() != nullptr);
    CHECK(error.cause()->class_name() == "java.lang.NumberFormatException");
    CHECK(error.cause()->cause() == nullptr);
    CHECK_THAT(error.stack_trace(), ContainsSubstring("outer\n\tat demo.Values.failWithCause(Values.java:"));
    CHECK_THAT(error.stack_trace(), ContainsSubstring("Caused by: java.lang.NumberFormatException"));
  }
}
