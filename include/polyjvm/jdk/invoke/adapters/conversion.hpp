// Bytecode for the conversions that LambdaMetafactory documents between a lambda's types and its implementation's.
#pragma once

#include "polyjvm/jdk/invoke/adapters/adapter.hpp"

namespace polyjvm::jdk::invoke {

/// Whether the types are the same, or the first is a subtype of the second. `int` is no subtype of anything.
[[gnu::noinline]] inline bool is_assignable(const java_class& from, const java_class& to) {
  return is_subtype(from, to);
}

/// Whether a value of one type converts to the other. Only a result may need a cast.
[[gnu::noinline]] inline bool is_adaptable(thread& self, const java_class& from, const java_class& to, bool may_cast) {
  if (from.primitive_kind == 'V' || to.primitive_kind == 'V') return &from == &to;
  if (!to.is_primitive()) {
    if (from.is_primitive()) return is_assignable(boot_class(self, reflect::box_name(from.primitive_kind)), to);
    return may_cast || is_assignable(from, to);
  }
  const char kind = from.is_primitive() ? from.primitive_kind : reflect::boxed_kind(from.name);
  return kind != 0 ? reflect::widens(kind, to.primitive_kind) : may_cast && from.name != reflect::box_name('V');
}

[[gnu::noinline]] inline void emit_box(adapter& output, char kind) {
  const std::string_view box = reflect::box_name(kind);
  output.call(box, "valueOf", concat({std::string{'(', kind}, ")L", box, ";"}));
}

namespace detail {

inline void emit_widening(code_writer& code, char from, char to) {
  if (from == to) return;
  if (to == 'J') code.emit(opcode::i2l);
  if (to == 'F') code.emit(from == 'J' ? opcode::l2f : opcode::i2f);
  if (to == 'D') code.emit(from == 'J' ? opcode::l2d : from == 'F' ? opcode::f2d : opcode::i2d);
}

/// What is not known to be a box may be any Number.
inline void emit_unbox(adapter& output, const java_class& from, char to) {
  const char known = reflect::boxed_kind(from.name);
  const char kind = known != 0 ? known : to;
  const bool is_any_number = known == 0 && to != 'Z' && to != 'C';
  java_class& box = boot_class(output.self, is_any_number ? "java/lang/Number" : reflect::box_name(kind));
  if (known == 0) output.code().emit(opcode::checkcast, output.class_constant(box));
  output.call(box.name, concat({classfile::primitive_name(kind), "Value"}), std::string{'(', ')', kind});
  emit_widening(output.code(), kind, to);
}

}  // namespace detail

/// Converts the value on top of the operand stack, whose type is adaptable.
[[gnu::noinline]] inline void emit_conversion(adapter& output, const java_class& from, java_class& to) {
  if (from.is_primitive()) {
    if (!to.is_primitive()) return emit_box(output, from.primitive_kind);
    detail::emit_widening(output.code(), from.primitive_kind, to.primitive_kind);
  } else if (to.is_primitive()) {
    detail::emit_unbox(output, from, to.primitive_kind);
  } else if (&from != &to && &to != output.self.vm.known.object && (from.is_interface() || !is_assignable(from, to))) {
    output.code().emit(opcode::checkcast, output.class_constant(to));
  }
}

}  // namespace polyjvm::jdk::invoke
