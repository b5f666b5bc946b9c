// One dispatch policy, number POLYJVM_ENGINE, under each loop; with POLYJVM_ONE_LOOP, under the fastest alone.
#include <boost/hana/append.hpp>
#include <boost/hana/for_each.hpp>
#include <boost/hana/remove.hpp>

#include "engines.hpp"

namespace {

namespace hana = boost::hana;
namespace loop = polyjvm::loop;

#ifdef POLYJVM_ONE_LOOP
constexpr auto loops = hana::tuple_t<loop::fastest>;
#else
constexpr auto all_loops = hana::tuple_t<loop::switch_case, loop::computed_goto, loop::tail_call>;
constexpr auto loops = hana::append(hana::remove(all_loops, hana::type_c<loop::fastest>), hana::type_c<loop::fastest>);
#endif

}  // namespace

template <int Number>
void built_in::add_engines(std::vector<polyjvm::named_engine>& engines) {
  hana::for_each(loops, [&]<class Loop>(hana::basic_type<Loop>) {
    engines.push_back(polyjvm::named_engine::of<polyjvm::vm<policy_at<Number>, Loop>>());
  });
}

template void built_in::add_engines<POLYJVM_ENGINE>(std::vector<polyjvm::named_engine>&);
