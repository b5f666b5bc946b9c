// A method's bytecode in the form that the translator and the reference maps work on.
#pragma once

#include <vector>

#include "polyjvm/classfile/instruction.hpp"
#include "polyjvm/interpreter/frame.hpp"

namespace polyjvm::interpreter {

using classfile::opcode;

/// Stands for the C++ code of a native method. Decoding never yields `wide`, so that opcode is free.
inline constexpr opcode native_body = opcode::wide;

/// An instruction whose branch targets are indices of steps. A switch's `extra` indexes `body::switches`.
struct step : classfile::instruction {
  static constexpr std::int32_t unreachable = -1;

  std::int32_t depth = unreachable;  // of the operand stack before it, in slots
  std::uint16_t pops = 0;
  char result = 'V';              // the kind that it pushes, where the opcode table does not tell
  bool is_target : 1 = false;     // of a branch or handler
  bool is_loop_head : 1 = false;  // the target of a backward branch
  bool is_handler : 1 = false;
};

struct handler_range {
  std::int32_t start;
  std::int32_t end;
  std::int32_t target;
  std::uint16_t catch_type;
};

/// Subroutines are inlined, and the locking of a synchronized method is spelt out.
struct body {
  std::vector<step> steps;
  std::vector<std::vector<classfile::switch_case>> switches;
  std::vector<handler_range> handlers;
  frame_layout layout{};
  std::vector<bool> is_assigned;  // for each argument slot

  std::int32_t size() const { return static_cast<std::int32_t>(steps.size()); }
  const step& operator[](std::int32_t index) const { return steps[static_cast<std::size_t>(index)]; }
  step& operator[](std::int32_t index) { return steps[static_cast<std::size_t>(index)]; }

  void add(opcode code, std::uint16_t pc, std::int32_t operand = 0) { steps.push_back({{code, pc, operand}}); }
};

constexpr bool is_conditional(opcode code) {
  return in_range(code, opcode::ifeq, opcode::if_acmpne) || code == opcode::ifnull || code == opcode::ifnonnull;
}

constexpr bool has_target(opcode code) {
  return is_conditional(code) || code == opcode::goto_ || code == opcode::jsr || is_switch(code);
}

constexpr bool is_load(opcode code) { return in_range(code, opcode::iload, opcode::aload); }
constexpr bool is_store(opcode code) { return in_range(code, opcode::istore, opcode::astore); }
constexpr bool is_shuffle(opcode code) { return in_range(code, opcode::pop, opcode::swap); }

inline int pushes_of(const step& each) {
  return info(each.code).has_fixed_effect ? info(each.code).pushed_slots : classfile::slots_of(each.result);
}

/// Visits the index of each step that `source` can branch to.
template <class Body, class Step, class Visitor>
void for_each_target(Body& code, Step& source, Visitor visit) {
  if (!has_target(source.code)) return;
  visit(source.operand);
  if (!is_switch(source.code)) return;
  for (auto& each : code.switches[static_cast<std::size_t>(source.extra)]) visit(each.target);
}

}  // namespace polyjvm::interpreter
