// Verification by type checking (JVMS 4.10.1): one pass, in which every jump must fit the frame declared for its
// target.
#pragma once

#include "polyjvm/verify/flow_analysis.hpp"
#include "polyjvm/verify/stack_map.hpp"

namespace polyjvm::verify::detail {

class type_checker final : flow_analysis {
 public:
  type_checker(class_context& owner, method_context& context) : flow_analysis(owner, context) {}

  void run() {
    check_variable_ranges();
    read_stack_map();
    bool is_reached = true;  // from the instruction before
    for (std::size_t next = 0; next < bytecode_.size();) {
      context_.pc = next;
      if (const frame* declared = frame_at(next)) {
        if (is_reached) flow_to(next, current_);
        current_.start_from(*declared);
      } else {
        context_.require(is_reached, "No stack map frame after an unconditional jump");
      }
      const instruction each = classfile::decode(bytecode_, next);
      context_.require(each.code != opcode::jsr, "Subroutine in code with a stack map");
      step(each);
      is_reached = classfile::falls_through(each.code);
    }
    context_.require(!is_reached, falls_off_the_end);
  }

 private:
  void read_stack_map() {
    const auto table = context_.code.attributes.find(context_.pool, "StackMapTable");
    if (!table || table->empty()) return;
    stack_map_reader{*table, context_, layout_, types_, trees_}.read(
        current_, argument_slots_, [this](std::size_t pc, const frame& declared) { keep_frame(pc, declared); });
  }

  /// JVMS 4.7.13. Old compilers broke this rule, so inference does not apply it.
  void check_variable_ranges() const {
    context_.code.attributes.any_of([&](const classfile::attribute& each) {
      if (context_.pool.utf8(each.name_index) != "LocalVariableTable") return false;
      classfile::reader input{each.bytes};
      for (int count = input.u2(); count > 0; --count) {
        const std::size_t start = input.u2();
        if (!layout_.starts_instruction(start) || !layout_.ends_instruction(start + input.u2())) {
          context_.fail({"Range of a local variable splits an instruction"}, errors::class_format);
        }
        input.take(6);
      }
      return false;
    });
  }

  /// JVMS 4.10.1.4
  void flow_to(std::size_t target, const frame& source) override {
    const frame* declared = frame_at(target);
    if (declared == nullptr) context_.fail({"No stack map frame for target ", target});
    if (source.depth != declared->depth) mismatch(target, {"the operand stack has ", source.depth, " slots"});
    if (source.this_is_uninitialised && !declared->this_is_uninitialised) mismatch(target, {"this is uninitialised"});
    check_slots(target, "local ", declared->locals, source.locals);
    check_slots(target, "stack slot ", declared->stack, source.stack);
  }

  void check_slots(std::size_t target, const char* what, slot_tree declared, slot_tree actual) {
    trees_.combine(declared, actual, [&](std::size_t slot, type expected, type found) {
      if (!types_.is_assignable(found, expected)) {
        mismatch(target, {what, slot, " holds ", types_.describe(found), ", not ", types_.describe(expected)});
      }
      return expected;
    });
  }

  [[noreturn, gnu::cold]] void mismatch(std::size_t target, text_pieces cause) const {
    context_.fail({"Stack map frame at ", target, " does not fit: ", concat(cause)});
  }
};

}  // namespace polyjvm::verify::detail
