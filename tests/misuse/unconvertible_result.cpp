// error: a result is void, a Java primitive
#include <polyjvm/embed/any_vm.hpp>

void use(polyjvm::any_vm& vm) { vm.call<std::string_view>("Main", "give"); }
