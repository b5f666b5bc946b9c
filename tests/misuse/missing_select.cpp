// error: a dispatch policy needs the member const method* select(
#include <polyjvm/polyjvm.hpp>

namespace pj = polyjvm;

struct forgetful : pj::dispatch::policy {};

pj::vm<forgetful> vm;
