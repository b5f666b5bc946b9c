#pragma once

#include <array>
#include <span>
#include <vector>

#include "polyjvm/model/member.hpp"
#include "polyjvm/model/object.hpp"

namespace polyjvm {

/// Gives the static or the instance fields naturally aligned offsets from `offset` on, and returns their end. Each
/// place goes to the largest field that fits there, so small fields fill the gap that a superclass left.
inline std::uint32_t lay_out(std::span<field> fields, bool statics, std::uint32_t offset,
                             std::vector<std::uint32_t>& reference_offsets) {
  std::array<std::size_t, 4> cursors{};  // for each size, the next field to consider
  const auto next_of_size = [&](std::size_t shift) -> field* {
    for (std::size_t& cursor = cursors.at(shift); cursor < fields.size(); ++cursor) {
      field& each = fields[cursor];
      if (each.is_static() == statics && each.offset == 0 && size_of_kind(each.kind) == 1U << shift) return &each;
    }
    return nullptr;
  };
  for (bool any_left = true; any_left;) {
    any_left = false;
    field* chosen = nullptr;
    for (std::size_t shift = 0; shift < cursors.size(); ++shift) {
      field* candidate = next_of_size(shift);
      any_left = any_left || candidate != nullptr;
      if (candidate != nullptr && offset % (1U << shift) == 0) chosen = candidate;
    }
    if (chosen == nullptr) {
      offset += any_left ? 1 : 0;
      continue;
    }
    chosen->offset = offset;
    if (chosen->kind == 'L') reference_offsets.push_back(offset);
    offset += size_of_kind(chosen->kind);
  }
  return offset;
}

}  // namespace polyjvm
