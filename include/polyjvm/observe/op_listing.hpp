// A method's translated ops as text.
#pragma once

#include "polyjvm/interpreter/op.hpp"
#include "polyjvm/observe/text.hpp"
#include "polyjvm/runtime/executor.hpp"
#include "polyjvm/support/enum_name.hpp"

namespace polyjvm::observe {
namespace detail {

/// As `add<i32, accumulator, immediate>`. Forms that are slots are left out at the end.
[[gnu::cold]] inline std::string op_name(const interpreter::op_key& key) {
  using namespace interpreter;
  const auto is_between = [&](family first, family last) { return first <= key.group && key.group <= last; };
  std::string details;
  if (key.group == family::always_trap) {
    details = enum_name(static_cast<trap>(key.variant));
  } else if (is_between(family::cast, family::instance_of)) {
    details = enum_name(static_cast<type_test>(key.variant));
  } else if (key.group <= family::unless_less_equal || key.group == family::move ||
             is_between(family::get_field, family::array_store)) {
    details = enum_name(static_cast<value_type>(key.variant));
  }
  if (key.first != form::slot || key.second != form::slot) add_item(details, {enum_name(key.first)});
  if (key.second != form::slot) add_item(details, {enum_name(key.second)});
  return concat({enum_name<family_count>(key.group), details.empty() ? "" : concat({"<", details, ">"})});
}

}  // namespace detail

/// The ops that the method would start with at its first call. Its class is linked.
[[gnu::cold]] inline void add_ops(std::string& text, executor& interpreter, const method& source) {
  text += "  ops\n";
  interpreter.list_ops(source, [&](std::uint32_t offset, const interpreter::op_key& key, const interpreter::op& each) {
    add_line(text, {right_aligned(offset, 7), " ", left_aligned(detail::op_name(key), 44),
                    " a=", left_aligned(each.a, 4), " b=", left_aligned(each.b, 4), " c=", each.c});
  });
}

}  // namespace polyjvm::observe
