// The snippets of docs/embedding.md. Usage: tour CLASS_FOLDER
#include <cstdio>
#include <polyjvm/polyjvm.hpp>

namespace pj = polyjvm;
using namespace std::chrono_literals;

namespace {

bool calls(const pj::any_vm& vm) {
  const auto hex = vm.call<std::string>("java.lang.Integer", "toString", 255, 16);
  const auto two = vm.call<std::vector<int>>("java.util.Arrays", "copyOf", std::array{1, 2, 3}, 2);
  const auto editor = vm.call<std::optional<std::string>>("java.lang.System", "getProperty", "editor");

  const auto fib = vm.static_method<int(int)>("demo.Shop", "fib");
  const auto size_of = vm.method<int(pj::instance<"java.util.List">)>("size");
  const auto make_shop = vm.constructor<"demo.Shop", std::string_view>();

  const auto empty = vm.call<pj::instance<"java.util.List">>("java.util.List", "of");
  return hex == "ff" && two.size() == 2 && !editor && fib(10) == 55 && size_of(empty) == 0 && make_shop("Corner");
}

bool objects(const pj::any_vm& vm) {
  const pj::instance<"demo.Shop"> shop = vm.construct<"demo.Shop">("Corner");
  shop.set("name", shop.get<std::string>("name") + " Café");
  const int opened = vm.get<int>("demo.Shop", "opened");

  const auto stock = vm.construct<"java.util.HashMap">();
  stock.call("put", "apples", 3);
  const int apples = stock.call<int>("get", "apples");

  return opened == 2 && apples == 3;
}

bool exceptions(const pj::any_vm& vm) {
  try {
    vm.call<int>("java.lang.Integer", "parseInt", "twelve");
  } catch (const pj::java_throwable& error) {
    std::fputs(error.stack_trace().c_str(), stdout);
    return error.class_name() == "java.lang.NumberFormatException";
  }
  return false;
}

bool callbacks(const pj::any_vm& vm) {
  vm.bind("demo.Shop", "log", [](const std::string& line) { std::puts(line.c_str()); });
  vm.bind("demo.Shop", "discount", [](const pj::instance<"demo.Shop">& shop, int items) {
    return items > 1 && shop.get<std::string>("name") == "Outlet" ? 0.5 : 0.0;
  });
  vm.bind("demo.Shop", "load", [](std::string_view path) -> std::vector<std::byte> {
    throw pj::java_throwable{"java.io.FileNotFoundException", std::string{path}};
  });

  vm.bind_leaf<[](double radius) noexcept { return 3.14159 * radius * radius; }>("demo.Shop", "area");

  return vm.construct<"demo.Shop">("Outlet").call<double>("price", 4) == 2;
}

bool stopping(const pj::any_vm& vm) {
  vm.stop_after(50ms);
  try {
    vm.call("demo.Shop", "spin");
  } catch (const pj::vm_exited& end) {
    return end.status() == pj::any_vm::stopped_status;
  }
  return false;
}

}  // namespace

int main(int argc, char** argv) {
  const char* classes = argc > 1 ? argv[1] : ".";

  pj::vm<> vm{{.class_path = {classes}, .max_heap = 64 * pj::mebibyte}};
  const int n = vm.call<int>("demo.Shop", "fib", 20);

  return n == 6765 && calls(vm) && objects(vm) && exceptions(vm) && callbacks(vm) && stopping(vm) ? 0 : 1;
}
