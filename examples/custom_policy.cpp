// A `java` with a dispatch policy and a loop of one's own. `--dispatch` and `--loop` choose; the last is the default.
#include <polyjvm/polyjvm.hpp>

#include "custom/function_table.hpp"
#include "custom/method_cache.hpp"

int main(int argc, char** argv) {
  return pj::launch<pj::vm<method_cache, function_table>, pj::vm<method_cache>>(argc, argv);
}
