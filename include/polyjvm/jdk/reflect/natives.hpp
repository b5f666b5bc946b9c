// The natives of core reflection.
#pragma once

#include "polyjvm/jdk/reflect/accessors.hpp"
#include "polyjvm/jdk/reflect/array.hpp"
#include "polyjvm/jdk/reflect/callers.hpp"
#include "polyjvm/jdk/reflect/class.hpp"
#include "polyjvm/jdk/reflect/constant_pool.hpp"
#include "polyjvm/jdk/reflect/members.hpp"
#include "polyjvm/jdk/reflect/nesting.hpp"
#include "polyjvm/jdk/reflect/null_pointer.hpp"

namespace polyjvm::jdk {

[[gnu::cold]] inline void bind_reflection_natives(native_table& natives) {
  reflect::bind_class(natives);
  reflect::bind_members(natives);
  reflect::bind_nesting(natives);
  reflect::bind_accessors(natives);
  reflect::bind_array(natives);
  reflect::bind_constant_pool(natives);
  reflect::bind_callers(natives);
  reflect::bind_null_pointer(natives);
}

}  // namespace polyjvm::jdk
