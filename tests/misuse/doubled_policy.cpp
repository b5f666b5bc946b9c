// error: at most one policy of each category
#include <polyjvm/polyjvm.hpp>

namespace pj = polyjvm;

pj::vm<pj::dispatch::vtable, pj::loop::switch_case, pj::dispatch::itable> vm;
