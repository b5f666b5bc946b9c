// Sorted lists, to find an item or a repetition in less than quadratic time.
#pragma once

#include <algorithm>
#include <vector>

#include "polyjvm/classfile/class_file.hpp"

namespace polyjvm::verify::detail {

/// Any order will do, and lengths are cheaper to compare than text.
struct signature_order {
  bool operator()(const classfile::signature& left, const classfile::signature& right) const {
    if (left.name.size() != right.name.size()) return left.name.size() < right.name.size();
    const int by_name = left.name.compare(right.name);
    return by_name != 0 ? by_name < 0 : left.descriptor < right.descriptor;
  }
};

/// Sorts the items, and returns one that stands twice, or null.
template <class Item, class Order = std::less<>>
[[gnu::noinline]] const Item* sort_and_find_duplicate(std::vector<Item>& items, Order order = {}) {
  std::sort(items.begin(), items.end(), order);
  const auto found = std::adjacent_find(items.begin(), items.end());
  return found == items.end() ? nullptr : &*found;
}

inline std::vector<classfile::signature> signatures_of(const classfile::constant_pool& pool,
                                                       const std::vector<classfile::member>& members) {
  std::vector<classfile::signature> result(members.size());
  for (std::size_t index = 0; index < members.size(); ++index) {
    result[index] = {pool.utf8(members[index].name_index), pool.utf8(members[index].descriptor_index)};
  }
  return result;
}

}  // namespace polyjvm::verify::detail
