// error: site_data is never destroyed
#include <polyjvm/polyjvm.hpp>

namespace pj = polyjvm;

struct hoarder : pj::dispatch::vtable {
  struct site_data : vtable::site_data {
    std::vector<int> history;
  };
};

pj::vm<hoarder> vm;
