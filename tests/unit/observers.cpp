#include <polyjvm/polyjvm.hpp>
#include <polyjvm/support/read_file.hpp>

#include "../support/catch.hpp"
#include "../support/temporary_folder.hpp"

namespace {

namespace pj = polyjvm;
namespace observe = pj::observe;

template <class... Policies>
using small_vm = pj::vm<Policies..., pj::dispatch::vtable, pj::loop::switch_case>;

/// Watches `Integer.signum`, and counts all selections.
struct recorder : observe::policy {
  bool watches_steps(const pj::method& running) const override {
    return running.owner->name == "java/lang/Integer" && running.name == "signum";
  }

  void called(const observe::call_event& /*event*/) override { ++calls; }
  void stepped(pj::thread& /*self*/, const observe::frame_view& frame) override {
    depths.push_back(frame.stack.size());
  }
  void frame_popped(pj::thread& /*self*/, const observe::frame_view& frame) override { result = frame.stack.back(); }

  std::atomic<long> calls = 0;
  std::vector<std::size_t> depths;
  observe::typed_slot result{};
};

}  // namespace

TEST_CASE("An observer is picked from any place among the policies") {
  STATIC_REQUIRE(std::same_as<pj::vm<>::observer_type, observe::none>);
  STATIC_REQUIRE(
      std::same_as<pj::vm<pj::loop::switch_case, observe::trace, pj::dispatch::vtable>::observer_type, observe::trace>);
  STATIC_REQUIRE(std::same_as<pj::vm<observe::trace>::with<pj::dispatch::vtable>::observer_type, observe::trace>);
  STATIC_REQUIRE(std::same_as<pj::vm<observe::trace>::with<recorder>::observer_type, recorder>);
}

TEST_CASE("No observer changes the loop, and none is no observer") {
  using plain_engine = pj::interpreter::policy_engine<pj::dispatch::vtable, pj::loop::switch_case>;
  for (const auto make :
       {small_vm<observe::none>::make_engine, small_vm<observe::trace>::make_engine, small_vm<recorder>::make_engine}) {
    CHECK(dynamic_cast<plain_engine*>(make().get()) != nullptr);
  }
  pj::options settings;
  small_vm<observe::none>::add_observer(settings);
  CHECK(settings.observers.empty());
}

TEST_CASE("An observer of one's own sees calls and steps") {
  small_vm<recorder> vm;
  CHECK(vm.observer().calls > 1000);
  vm.observer().depths.clear();
  CHECK(vm.call<int>("java.lang.Integer", "signum", -7) == -1);
  // (i >> 31) | (-i >>> 31)
  CHECK(vm.observer().depths == std::vector<std::size_t>{0, 1, 2, 1, 2, 2, 3, 2, 1});
  CHECK(vm.observer().result.kind == 'I');
  CHECK(pj::from_slot<int>(vm.observer().result.bits) == -1);
}

TEST_CASE("An embedded VM traces to its own stream") {
  const temporary_folder folder;
  const std::string path = folder.write("trace");
  const int descriptor = ::open(path.c_str(), O_WRONLY);
  small_vm<observe::trace>{{.standard_descriptors = {0, 1, descriptor}, .trace_pattern = "*.Integer.signum"}}.call<int>(
      "java.lang.Integer", "signum", 5);
  ::close(descriptor);
  CHECK(pj::read_file(path).value_or("").ends_with("pop java.lang.Integer.signum, returning 1\n"));
}

TEST_CASE("An embedded VM writes its profile when it is destroyed") {
  const temporary_folder folder;
  const std::string path = folder.path() + "/calls.csv";
  {
    const small_vm<observe::profile> vm{{.profile_file = path}};
    CHECK(pj::read_file(path) == "");
  }
  CHECK(pj::read_file(path).value_or("").find("int java.lang.String.hashCode()") != std::string::npos);
  CHECK_THROWS_AS(small_vm<observe::profile>{}, std::runtime_error);
}
