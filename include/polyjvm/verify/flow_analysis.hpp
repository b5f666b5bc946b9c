// What type checking and inference share: running an instruction and showing the result to each place that control
// can jump to. They differ in what happens there, and in the order of the instructions.
#pragma once

#include <vector>

#include "polyjvm/verify/instruction_rules.hpp"

namespace polyjvm::verify::detail {

class flow_analysis {
 protected:
  /// Leaves the method's first frame in `current_` (JVMS 4.10.1.6).
  flow_analysis(class_context& owner, method_context& context)
      : types_(owner.types),
        context_(context),
        bytecode_(context.code.bytecode),
        layout_(context),
        trees_(context),
        current_(context, types_, trees_),
        rules_(owner, context, current_) {
    read_handlers();
    context_.pc = 0;
    declare_arguments();
  }

  ~flow_analysis() = default;

  /// Control passes to `target` with these types.
  virtual void flow_to(std::size_t target, const frame& source) = 0;

  /// Follows branches, switches and exceptions, but not subroutines or the way to the next instruction.
  [[gnu::noinline]] void step(const instruction& each) {
    context_.pc = each.pc;
    const bool this_was_uninitialised = current_.this_is_uninitialised;
    if (current_.locals_changed || layout_.starts_handler_range(each.pc)) flow_to_handlers(this_was_uninitialised);
    rules_.execute(each);
    // A constructor that throws may have done any part of its work, so handlers must fit the object in both states.
    if (each.code == opcode::invokespecial && current_.locals_changed) flow_to_handlers(this_was_uninitialised);
    if (each.code == opcode::jsr) return;
    for_each_target(bytecode_, each, [&](std::int32_t target) { flow_to(static_cast<std::size_t>(target), current_); });
  }

  /// The frame kept for a pc, or null. Keeping another may move it.
  frame* frame_at(std::size_t pc) {
    return pc < frame_numbers_.size() && frame_numbers_[pc] != 0 ? &frames_[frame_numbers_[pc] - 1] : nullptr;
  }

  [[gnu::noinline]] void keep_frame(std::size_t pc, const frame& kept) {
    trees_.share();
    frames_.push_back(kept);
    frame_numbers_.resize(bytecode_.size());
    frame_numbers_[pc] = static_cast<std::uint32_t>(frames_.size());
  }

  static constexpr const char* falls_off_the_end = "Control falls off the end of the code";

  type_system& types_;
  method_context& context_;
  byte_span bytecode_;
  code_layout layout_;
  slot_trees trees_;
  working_frame current_;
  std::uint32_t argument_slots_ = 0;

 private:
  struct handler {
    classfile::exception_handler entry;
    slot_tree stack;  // the exception alone
  };

  void read_handlers() {
    for (std::size_t index = 0; index < context_.code.handler_count(); ++index) {
      handler each{context_.code.handler(index), all_top};
      context_.pc = each.entry.handler_pc;
      const type throwable = types_.throwable();
      const type caught = each.entry.catch_type == 0 ? throwable : types_.of_class_entry(each.entry.catch_type);
      context_.require(types_.is_assignable(caught, throwable), "Catch type is not a subclass of Throwable");
      context_.require(context_.code.max_stack > 0, "No room on the operand stack for an exception");
      trees_.set(each.stack, 0, caught);
      handlers_.push_back(each);
    }
  }

  void declare_arguments() {
    if (!context_.method.is_static()) {
      current_.this_is_uninitialised = context_.name() == "<init>" && context_.file.super_index != 0;
      current_.set_local(argument_slots_++,
                         current_.this_is_uninitialised ? type_kind::uninitialised_this : types_.this_type());
    }
    const std::span<const type> signature = types_.of_descriptor_entry(context_.method.descriptor_index);
    for (const type parameter : signature.first(signature.size() - 1)) {
      current_.set_local(argument_slots_, parameter);
      argument_slots_ += parameter.slots();
    }
  }

  [[gnu::noinline]] void flow_to_handlers(bool this_is_uninitialised) {
    current_.locals_changed = false;
    if (handlers_.empty()) return;
    context_.spend(handlers_.size());
    frame thrown{current_.locals, all_top, 1, this_is_uninitialised, current_.subroutines};
    for (const handler& each : handlers_) {
      if (context_.pc < each.entry.start_pc || context_.pc >= each.entry.end_pc) continue;
      context_.spend(16);
      thrown.stack = each.stack;
      flow_to(each.entry.handler_pc, thrown);
    }
  }

  instruction_rules rules_;
  std::vector<handler> handlers_;
  std::vector<frame> frames_;
  std::vector<std::uint32_t> frame_numbers_;  // by pc, counted from 1
};

}  // namespace polyjvm::verify::detail
