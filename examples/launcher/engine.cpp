// One dispatch policy, number POLYJVM_ENGINE, under each loop; with POLYJVM_ONE_LOOP, under the fastest alone.
#include <boost/hana/append.hpp>
#include <boost/hana/at.hpp>
#include <boost/hana/for_each.hpp>
#include <boost/hana/remove.hpp>
#include <polyjvm/polyjvm.hpp>

#include "engines.hpp"

namespace {

namespace hana = boost::hana;
namespace dispatch = polyjvm::dispatch;
namespace loop = polyjvm::loop;

// The last dispatch policy and the last loop are the launcher's defaults.
constexpr auto dispatch_policies =
    hana::tuple_t<dispatch::linear_search, dispatch::vtable_search, dispatch::vtable, dispatch::itable,
                  dispatch::inline_cache<dispatch::itable>, dispatch::devirtualize<dispatch::itable>>;

#ifdef POLYJVM_ONE_LOOP
constexpr auto loops = hana::tuple_t<loop::fastest>;
#else
constexpr auto all_loops = hana::tuple_t<loop::switch_case, loop::computed_goto, loop::tail_call>;
constexpr auto loops = hana::append(hana::remove(all_loops, hana::type_c<loop::fastest>), hana::type_c<loop::fastest>);
#endif

}  // namespace

template <int Number>
void add_engines(std::vector<polyjvm::named_engine>& engines) {
  using policy = typename decltype(+hana::at_c<Number>(dispatch_policies))::type;
  hana::for_each(loops, [&]<class Loop>(hana::basic_type<Loop>) {
    engines.push_back(polyjvm::named_engine::of<polyjvm::vm<policy, Loop>>());
  });
}

template void add_engines<POLYJVM_ENGINE>(std::vector<polyjvm::named_engine>&);
