// error: not a policy
#include <polyjvm/polyjvm.hpp>

namespace pj = polyjvm;

pj::vm<pj::loop::switch_case, int> vm;
