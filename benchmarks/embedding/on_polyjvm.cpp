#include <polyjvm/polyjvm.hpp>

#include "crossings.hpp"

namespace pj = polyjvm;

namespace {

struct embedded {
  embedded(const char* classes, const char* /*option*/) : vm{{.class_path = {classes}}} {
    vm.bind("Calls", "nativeAdd", [](int a, int b) { return a + b; });
    vm.bind_leaf<[](int a, int b) noexcept { return a + b; }>("Calls", "leafAdd");
  }

  pj::vm<> vm;
  pj::java_function<int(int, int)> add = vm.static_method<int(int, int)>("Calls", "add");
  pj::java_function<int(std::string)> length = vm.static_method<int(std::string)>("Calls", "length");
  pj::java_function<int(int)> call_native = vm.static_method<int(int)>("Calls", "callNative");
  pj::java_function<int(int)> call_leaf = vm.static_method<int(int)>("Calls", "callLeaf");
};

}  // namespace

int main(int argc, char** argv) { return time_crossings<embedded>(argc, argv); }
