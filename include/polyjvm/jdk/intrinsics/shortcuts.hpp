// C++ in place of the library's hottest bytecode.
#pragma once

#include "polyjvm/jdk/intrinsics/arrays.hpp"
#include "polyjvm/jdk/intrinsics/big_integer.hpp"
#include "polyjvm/jdk/intrinsics/coding.hpp"
#include "polyjvm/jdk/intrinsics/fields.hpp"
#include "polyjvm/jdk/intrinsics/reflection.hpp"
#include "polyjvm/jdk/intrinsics/string.hpp"
#include "polyjvm/jdk/intrinsics/string_builder.hpp"

namespace polyjvm::jdk {

[[gnu::cold]] inline void bind_shortcuts(native_table& natives) {
  intrinsics::bind_arrays(natives);
  intrinsics::bind_big_integer(natives);
  intrinsics::bind_coding(natives);
  intrinsics::bind_fields(natives);
  intrinsics::bind_numbers(natives);
  intrinsics::bind_reflection(natives);
  intrinsics::bind_string(natives);
  intrinsics::bind_string_builder(natives);
}

}  // namespace polyjvm::jdk
