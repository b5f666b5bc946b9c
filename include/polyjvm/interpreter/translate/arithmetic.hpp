// Translates arithmetic and conversions.
#pragma once

#include "polyjvm/interpreter/ops/arithmetic.hpp"
#include "polyjvm/interpreter/translate/emitter.hpp"

namespace polyjvm::interpreter::translate {

namespace detail {

template <class T, family... Operations>
std::optional<slot> fold_any_of(family operation, slot left, slot right) {
  std::optional<slot> result;
  ((operation == Operations ? result = to_slot(ops::compute<Operations>(from_slot<T>(left), from_slot<T>(right)))
                            : result),
   ...);
  return result;
}

template <class T>
std::optional<slot> fold(family operation, slot left, slot right) {
  using enum family;
  return fold_any_of<T, add, subtract, multiply, shift_left, shift_right, shift_right_unsigned, bit_and, bit_or,
                     bit_xor>(operation, left, right);
}

/// Integer arithmetic that inlining has made needless, or that is better done another way.
inline bool simplify(emitter& out, family operation, char kind, value& left, const value& right) {
  const std::size_t slots = out.in->current().pops;
  const auto folded = !left.is_constant()
                          ? std::nullopt
                          : (kind == 'I' ? fold<std::int32_t> : fold<std::int64_t>)(operation, left.bits, right.bits);
  const bool divides = operation == family::divide || operation == family::remainder;
  if (folded) {
    out.pop(slots);
    out.push_constant(kind, *folded);
  } else if (right.bits == 0 && (operation <= family::subtract ||
                                 (operation >= family::shift_left && operation <= family::shift_right_unsigned))) {
    value kept = left;  // of `0 + x`, the upper operand
    if (kept.source > out.result_home()) {
      out.move(kept, out.result_home());
      kept.now_in(out.result_home());
    }
    out.pop(slots);
    out.push(kept, classfile::slots_of(kind));
  } else if (divides && right.bits >= 2 && right.bits <= std::numeric_limits<std::int32_t>::max()) {
    const family by_constant = operation == family::divide ? family::divide_by_constant : family::remainder_by_constant;
    const op_key key = out.choose({by_constant, type_of_kind(kind)}, {&left, type_of_kind(kind)});
    const std::uint32_t made = out.emit(key, out.result_home(), left.source, emitter::operand(right));
    out.code.at<ops::reciprocal>(made + sizeof(op)) =
        ops::reciprocal::of(emitter::operand(right), kind == 'I' ? 32 : 64);
    out.push_result(kind);
  } else {
    return false;
  }
  return true;
}

}  // namespace detail

/// Takes the current step's operands: one of `kind`, and then one of `right_slots`.
inline void binary(emitter& out, family operation, char kind, std::size_t right_slots, char result) {
  const value_type type = type_of_kind(kind);
  value* left = &out.top(out.in->current().pops);
  value* right = &out.top(right_slots);
  const bool is_integral = kind == 'I' || kind == 'J';
  if (out.optimises() && is_integral && right->is_constant() && detail::simplify(out, operation, kind, *left, *right))
    return;
  const bool commutes = operation == family::add || operation == family::multiply ||
                        (operation >= family::bit_and && operation <= family::bit_xor);
  if (commutes && !right->is_constant() && (left->is_constant() || out.is_accumulated(*right, type)))
    std::swap(left, right);
  if (out.optimises() && is_integral && operation == family::subtract && right->is_constant()) {
    operation = family::add;  // fewer kinds of ops make for more fused runs
    right->bits = kind == 'I' ? to_slot(0U - from_slot<std::uint32_t>(right->bits)) : 0 - right->bits;
  }
  const op_key key = out.choose({operation, type}, {left, type}, {right, type, 64});
  const bool divides = operation == family::divide || operation == family::remainder;
  if (divides && is_integral) out.may_throw();
  out.emit_with_c(key, out.result_home(), emitter::operand(*left), *right, key.second);
  out.push_result(result);
}

inline void unary(emitter& out, family operation, char kind, char result) {
  value& source = out.top(out.in->current().pops);
  const op_key key = out.choose({operation, type_of_kind(kind)}, {&source, type_of_kind(kind)});
  out.emit(key, out.result_home(), emitter::operand(source));
  out.push_result(result);
}

inline void floating_remainder(emitter& out, const step& each) {
  const char kind = info(each.code).pushes[0];
  const std::int32_t left = out.in_slot(out.top(each.pops));
  const std::int32_t right = out.in_slot(out.top(each.pops / 2U));
  out.emit({family::always_trap, kind == 'F' ? trap::float_remainder : trap::double_remainder}, out.result_home(), left,
           right);
  out.forget_accumulators();
  out.push_result(kind);
}

inline family conversion_to(char kind) {
  return static_cast<family>(static_cast<std::size_t>(family::to_int) + std::string_view{"IJFDBCS"}.find(kind));
}

inline void convert(emitter& out, const step& each) {
  const char from = info(each.code).pops[0];
  const char to = each.code >= opcode::i2b ? "BCS"[each.code - opcode::i2b] : info(each.code).pushes[0];
  const value source = out.top(each.pops);
  if (each.code == opcode::i2l && source.is_constant()) {
    out.pop(1);
    out.push_constant('J', to_slot(std::int64_t{from_slot<std::int32_t>(source.bits)}));
  } else if (each.code == opcode::l2i && out.optimises() && !source.is_constant()) {
    out.pop(1);  // no op reads more than the low half of an int's slot
    out.top(1).kind = 'I';
  } else {
    unary(out, conversion_to(to), from, to);
  }
}

/// `iadd` to `dcmpg`, but for `iinc`.
inline void arithmetic(emitter& out, const step& each) {
  const classfile::opcode_info& facts = info(each.code);
  const auto nth_family = [](family first, int distance) {
    return static_cast<family>(static_cast<int>(first) + distance);
  };
  const auto run = [&](family operation) {
    binary(out, operation, facts.pops[0], static_cast<std::size_t>(classfile::slots_of(facts.pops[1])),
           facts.pushes[0]);
  };
  if (each.code == opcode::frem || each.code == opcode::drem) return floating_remainder(out, each);
  if (each.code < opcode::ineg) return run(nth_family(family::add, (each.code - opcode::iadd) / 4));
  if (each.code < opcode::ishl) return unary(out, family::negate, facts.pops[0], facts.pops[0]);
  if (each.code < opcode::iinc) return run(nth_family(family::shift_left, (each.code - opcode::ishl) / 2));
  if (each.code < opcode::lcmp) return convert(out, each);
  run(each.code == opcode::fcmpg || each.code == opcode::dcmpg ? family::compare_nan_greater
                                                               : family::compare_nan_less);
}

/// JVMS 6.5, `ireturn`: cuts the int on top of the stack down to a method's return type.
inline void narrow(emitter& out, char kind) {
  value& source = out.top(1);
  const bool fits = source.kind == kind || source.kind == 'Z' || (source.is_constant() && source.bits <= 1);
  if (fits || std::string_view{"ZBCS"}.find(kind) == std::string_view::npos) return;
  const std::int32_t from = out.in_slot(source);
  const op_key mask{family::bit_and, value_type::i32, form::slot, form::immediate};
  out.emit(kind == 'Z' ? mask : conversion_to(kind), source.home, from, 1);
  out.push_result(kind);
}

}  // namespace polyjvm::interpreter::translate
