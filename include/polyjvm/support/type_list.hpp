// Plain lists of types, for lists too long for Hana to index quickly.
#pragma once

#include <cstddef>
#include <tuple>

namespace polyjvm {

template <class... Types>
struct type_list {
  static constexpr std::size_t size = sizeof...(Types);

  template <class... More>
  type_list<Types..., More...> operator+(type_list<More...>) const;
};

template <class... Lists>
using joined = decltype((type_list<>{} + ... + Lists{}));

namespace detail {

template <class List>
struct split_eight;

template <class A, class B, class C, class D, class E, class F, class G, class H, class... Rest>
struct split_eight<type_list<A, B, C, D, E, F, G, H, Rest...>> {
  using first = std::tuple<A, B, C, D, E, F, G, H>;
  using rest = type_list<Rest...>;
};

template <class List, std::size_t Row>
struct row : split_eight<typename row<List, Row - 1>::rest> {};

template <class List>
struct row<List, 0> : split_eight<joined<List, type_list<void, void, void, void, void, void, void>>> {};

}  // namespace detail

/// Goes by rows of eight, which all indices share: indexing the whole list costs about as much as walking it once.
template <class List, std::size_t Index>
using type_at = std::tuple_element_t<Index % 8, typename detail::row<List, Index / 8>::first>;

}  // namespace polyjvm
