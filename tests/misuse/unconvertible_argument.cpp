// error: an argument is a Java primitive, a string
#include <polyjvm/polyjvm.hpp>

namespace pj = polyjvm;

void use(pj::vm<>& vm) { vm.call("Main", "take", 1U); }
