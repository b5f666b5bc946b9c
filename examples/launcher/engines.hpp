// The launcher's dispatch policies. Each has its own compilation of engine.cpp, which knows it by its position here.
#pragma once

#include <boost/hana/at.hpp>
#include <boost/hana/for_each.hpp>
#include <boost/hana/range.hpp>
#include <boost/hana/tuple.hpp>
#include <polyjvm/polyjvm.hpp>
#include <vector>

namespace built_in {

using namespace polyjvm::dispatch;

inline constexpr auto policies = boost::hana::tuple_t<linear_search,                      // 0
                                                      vtable_search,                      // 1
                                                      vtable,                             // 2
                                                      itable,                             // 3
                                                      inline_cache<itable>,               // 4
                                                      devirtualize<itable>,               // 5
                                                      imt<>,                              // 6
                                                      row_displacement,                   // 7
                                                      polymorphic_cache<itable>,          // 8
                                                      global_cache<linear_search>,        // 9
                                                      split<vtable, inline_cache<imt<>>>  // 10
                                                      >;

inline constexpr int default_number = 5;

template <int Number>
using policy_at = typename decltype(+boost::hana::at_c<Number>(policies))::type;

/// Adds the policy of this number under each loop, the default one last.
template <int Number>
void add_engines(std::vector<polyjvm::named_engine>& engines);

/// The engines of the policies whose bits are set, the default one last.
template <unsigned Built>
std::vector<polyjvm::named_engine> engines() {
  std::vector<polyjvm::named_engine> all;
  const auto add = [&]<int Number>(boost::hana::int_<Number>) {
    if constexpr ((Built >> Number & 1) != 0) add_engines<Number>(all);
  };
  boost::hana::for_each(boost::hana::range_c<int, 0, 32>, [&](auto number) {
    if (number != default_number) add(number);
  });
  add(boost::hana::int_c<default_number>);
  return all;
}

}  // namespace built_in
