// POLYJVM_REPEAT(X) is X(0x000) X(0x001) ... X(0x3FF). Labels cannot come from a pack expansion, so the loops that
// need one for each op make 1,024 and leave the spare ones empty.
#pragma once

#include <cstddef>

// clang-format off
#define POLYJVM_REPEAT_16(X, n) \
  X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) \
  X(n##8) X(n##9) X(n##A) X(n##B) X(n##C) X(n##D) X(n##E) X(n##F)
#define POLYJVM_REPEAT_256(X, n) \
  POLYJVM_REPEAT_16(X, n##0) POLYJVM_REPEAT_16(X, n##1) POLYJVM_REPEAT_16(X, n##2) POLYJVM_REPEAT_16(X, n##3) \
  POLYJVM_REPEAT_16(X, n##4) POLYJVM_REPEAT_16(X, n##5) POLYJVM_REPEAT_16(X, n##6) POLYJVM_REPEAT_16(X, n##7) \
  POLYJVM_REPEAT_16(X, n##8) POLYJVM_REPEAT_16(X, n##9) POLYJVM_REPEAT_16(X, n##A) POLYJVM_REPEAT_16(X, n##B) \
  POLYJVM_REPEAT_16(X, n##C) POLYJVM_REPEAT_16(X, n##D) POLYJVM_REPEAT_16(X, n##E) POLYJVM_REPEAT_16(X, n##F)
#define POLYJVM_REPEAT(X) \
  POLYJVM_REPEAT_256(X, 0x0) POLYJVM_REPEAT_256(X, 0x1) POLYJVM_REPEAT_256(X, 0x2) POLYJVM_REPEAT_256(X, 0x3)
// clang-format on

namespace polyjvm::loop {

inline constexpr std::size_t most_ops = 1024;

}  // namespace polyjvm::loop
