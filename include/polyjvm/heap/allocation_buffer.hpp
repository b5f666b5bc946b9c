#pragma once

#include "polyjvm/model/object.hpp"

namespace polyjvm {

/// A zeroed piece of eden that one thread allocates from with no lock.
struct allocation_buffer {
  std::byte* top = nullptr;
  std::byte* end = nullptr;
  std::size_t next_size = 0;

  [[gnu::always_inline]] bool has_room(std::size_t size) const { return size <= static_cast<std::size_t>(end - top); }

  [[gnu::always_inline]] object* take(std::size_t size) {
    top += size;
    return reinterpret_cast<object*>(top - size);
  }
};

}  // namespace polyjvm
