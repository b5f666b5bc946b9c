// Calling Java from C++. For classes of your own, start with `pj::vm<> vm{{.class_path = {"app.jar"}}}`.
#include <cstdio>
#include <polyjvm/polyjvm.hpp>
#include <string>

namespace pj = polyjvm;

int main() {
  pj::vm<> vm;

  // The C++ types pick the overload: these are (II)I and (II)Ljava/lang/String;.
  const int remainder = vm.call<int>("java.lang.Math", "floorMod", -7, 3);
  const auto digits = vm.call<std::string>("java.lang.Integer", "toString", 255, 16);
  std::printf("floorMod(-7, 3) is %d, and 255 in base 16 is %s\n", remainder, digits.c_str());

  try {
    vm.call<int>("java.lang.Integer", "parseInt", "twelve");
    return 1;
  } catch (const pj::java_throwable& error) {
    std::printf("As expected, %s\n", error.what());
  }
  return remainder == 2 && digits == "ff" ? 0 : 1;
}
