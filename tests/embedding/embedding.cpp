// `vm` as a host uses it. GUEST_CLASSES names the folder with the classes of Guest.java.
#include <atomic>
#include <csignal>
#include <filesystem>
#include <polyjvm/polyjvm.hpp>
#include <thread>

#include "../support/catch.hpp"

namespace pj = polyjvm;
using namespace std::string_literals;

namespace {

using plain_vm = pj::vm<pj::loop::switch_case, pj::dispatch::vtable>;

static_assert(std::is_same_v<plain_vm::dispatch_type, pj::dispatch::vtable>);
static_assert(std::is_same_v<plain_vm::loop_type, pj::loop::switch_case>);
static_assert(std::is_same_v<pj::vm<>::dispatch_type, pj::dispatch::devirtualize<pj::dispatch::itable>>);
static_assert(std::is_same_v<pj::vm<pj::dispatch::vtable>::loop_type, pj::loop::fastest>);
static_assert(std::is_same_v<plain_vm::with<pj::loop::tail_call>,
                             pj::vm<pj::dispatch::vtable, pj::loop::tail_call, pj::observe::none>>);
static_assert(pj::embed::method_descriptor<void> == "()V");
static_assert(pj::embed::method_descriptor<double, std::int64_t, const char*, bool> == "(JLjava/lang/String;Z)D");

constexpr std::string_view guest = "demo.Guest";

pj::options guest_options() {
  const char* classes = std::getenv("GUEST_CLASSES");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  REQUIRE(classes != nullptr);
  return {.class_path = {classes}, .max_heap = 32 * pj::mebibyte};
}

/// The class of the Java exception that `action` throws.
std::string thrown_by(auto action) {
  try {
    action();
    return "nothing";
  } catch (const pj::java_throwable& error) {
    return error.class_name();
  }
}

std::ptrdiff_t entries_in(const char* folder) { return std::distance(std::filesystem::directory_iterator{folder}, {}); }

}  // namespace

TEST_CASE("Primitives and strings pass both ways") {
  pj::vm<> vm{guest_options()};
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
  CHECK(vm.call<int>(guest, "length", "é\0漢😀"s) == 5);
  CHECK(vm.call<std::string>(guest, "mix", std::int8_t{-1}, std::int64_t{2}, "a", 0.5, true, "b"s) == "-12a0.5trueb");
}

TEST_CASE("A Java exception becomes a C++ one, and the VM carries on") {
  pj::vm<> vm{guest_options()};
  CHECK_THROWS_WITH(vm.call(guest, "fail", "café"), "java.lang.IllegalStateException: café");
  CHECK(thrown_by([&] { vm.call("demo.Absent", "main"); }) == "java.lang.ClassNotFoundException");
  CHECK(thrown_by([&] { vm.call<int>(guest, "fib", 1.0); }) == "java.lang.NoSuchMethodError");
  CHECK(thrown_by([&] { vm.call<int>(guest, "notStatic"); }) == "java.lang.IncompatibleClassChangeError");
  CHECK(thrown_by([&] { vm.call(guest, "<clinit>"); }) == "java.lang.IncompatibleClassChangeError");
  CHECK(thrown_by([&] { vm.call<std::string>(guest, "nothing"); }) == "java.lang.NullPointerException");
  CHECK(thrown_by([&] { vm.call<int>(guest, "recurse", 0); }) == "java.lang.StackOverflowError");
  CHECK(vm.call<int>(guest, "count") == 1);
}

TEST_CASE("System.exit ends the VM and not the process") {
  pj::vm<> vm{guest_options()};
  CHECK_FALSE(vm.exit_status());
  CHECK_THROWS_AS(vm.call("java.lang.System", "exit", 7), pj::vm_exited);
  CHECK(vm.exit_status() == 7);
  CHECK_THROWS_WITH(vm.call<int>(guest, "count"), "The VM has exited with status 7");
}

TEST_CASE("Any thread can call, while others collect") {
  pj::vm<> vm{guest_options()};
  std::atomic<int> faults = 0;
  std::vector<std::thread> threads(4);
  for (std::thread& each : threads) {
    each = std::thread{[&] {
      for (int round = 0; round < 25; ++round) {
        vm.call<int>(guest, "count");
        if (vm.call<int>(guest, "churn", 200) != 200'000) ++faults;
        if (thrown_by([&] { vm.call(guest, "fail", ""); }) != "java.lang.IllegalStateException") ++faults;
      }
    }};
  }
  for (std::thread& each : threads) each.join();
  CHECK(faults == 0);
  CHECK(vm.call<int>(guest, "count") == 101);
}

TEST_CASE("Two VMs at once share nothing") {
  pj::options settings = guest_options();
  settings.properties = {{"colour", "red"}};
  pj::vm<> first{settings};
  plain_vm second{guest_options()};
  CHECK(first.call<int>(guest, "count") == 1);
  CHECK(first.call<int>(guest, "count") == 2);
  CHECK(second.call<int>(guest, "count") == 1);
  CHECK(first.call<std::string>("java.lang.System", "getProperty", "colour", "none") == "red");
  CHECK(second.call<std::string>("java.lang.System", "getProperty", "colour", "none") == "none");
  CHECK_THROWS_AS(first.call("java.lang.System", "exit", 0), pj::vm_exited);
  CHECK(second.call<int>(guest, "count") == 2);
}

TEST_CASE("VMs in turn start afresh, and leave no thread, descriptor or signal handler behind") {
  const auto live_once = [] {
    pj::vm<> vm{guest_options()};
    CHECK(vm.call<int>(guest, "count") == 1);
    vm.call(guest, "linger");
  };
  const auto handler_of_interrupt = [] {
    struct sigaction current{};
    ::sigaction(SIGINT, nullptr, &current);
    return current.sa_handler;
  };
  const auto handler = handler_of_interrupt();
  live_once();  // a sanitizer may start a thread of its own
  const auto threads = entries_in("/proc/self/task");
  const auto descriptors = entries_in("/proc/self/fd");
  for (int round = 0; round < 5; ++round) live_once();
  // The kernel may list a thread for a moment after it has been joined.
  for (int tries = 0; tries < 1000 && entries_in("/proc/self/task") > threads; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  CHECK(entries_in("/proc/self/task") <= threads);
  CHECK(entries_in("/proc/self/fd") == descriptors);
  CHECK((handler_of_interrupt() == handler));
}

TEST_CASE("A missing JDK is an exception that names the place") {
  CHECK_THROWS_WITH(pj::vm<>({.java_home = "/no/such/jdk"}), Catch::Matchers::ContainsSubstring("/no/such/jdk"));
}
