// error: a bound callable takes and returns only types that convert
#include <polyjvm/embed/any_vm.hpp>

void use(polyjvm::any_vm& vm) {
  vm.bind("Main", "take", [](int* /*address*/) {});
}
