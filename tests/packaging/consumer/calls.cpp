// A translation unit that only uses a VM needs just this header, which compiles quickly.
#include <cstdio>
#include <polyjvm/embed/any_vm.hpp>

int check_calls(const polyjvm::any_vm& vm) {
  const auto words = vm.call<polyjvm::instance<>>("java.util.List", "of", "one", 2);
  const auto text = vm.call<std::string>("java.lang.String", "format", "%s %s", std::vector{words, vm.to_java(0.5)});
  std::puts(text.c_str());
  return text == "[one, 2] 0.5" ? 0 : 1;
}
