// `java` with a choice of policies. Bit N of POLYJVM_ENGINES says that engine.cpp was compiled for policy number N.
#include <bit>
#include <boost/hana/for_each.hpp>
#include <boost/hana/range.hpp>
#include <polyjvm/launch.hpp>

#include "engines.hpp"

int main(int argc, char** argv) {
  constexpr unsigned built = POLYJVM_ENGINES;
  std::vector<polyjvm::named_engine> engines;
  boost::hana::for_each(boost::hana::range_c<int, 0, std::bit_width(built)>, [&](auto number) {
    if constexpr ((built >> number.value & 1) != 0) add_engines<number.value>(engines);
  });
  return polyjvm::launch(argc, argv, engines);
}
