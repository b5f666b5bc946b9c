// Replaces `jsr` and `ret` by a copy of the subroutine for each call. A local that a subroutine leaves alone may hold a
// reference for one caller and a number for another; in a copy it has one type.
#pragma once

#include <algorithm>
#include <deque>

#include "polyjvm/interpreter/translate/steps.hpp"

namespace polyjvm::interpreter {

class subroutine_inliner {
 public:
  explicit subroutine_inliner(const body& source) : source_(source) {}

  body run() {
    result_.layout = source_.layout;
    result_.bytecode = source_.bytecode;
    copies_.push_back({nullptr, 0, 0, {}});
    for (std::size_t next = 0; next < copies_.size(); ++next) emit(copies_[next]);  // it grows
    for (const auto& [index, context] : jumps_) {
      for_each_target(result_, result_[index], [&](std::int32_t& target) { target = place_of(*context, target); });
    }
    return std::move(result_);
  }

 private:
  static constexpr std::size_t most_steps = std::size_t{1} << 20;

  /// The method's main line, or one call of a subroutine. It holds the steps that can be reached from its entry and
  /// that no caller holds: control that gets to one of those has left the subroutine.
  struct copy {
    const copy* caller;
    std::int32_t entry;
    std::int32_t return_to;
    std::vector<std::pair<std::int32_t, std::int32_t>> places;  // sorted: an original index, and its new one
  };

  static auto first_from(const copy& holder, std::int32_t index) {
    return std::ranges::lower_bound(holder.places, std::pair{index, 0});
  }

  static bool holds(const copy& holder, std::int32_t index) {
    const auto found = first_from(holder, index);
    return found != holder.places.end() && found->first == index;
  }

  /// The new index of a step, or -1.
  static std::int32_t place_of(const copy& context, std::int32_t index) {
    if (holds(context, index)) return first_from(context, index)->second;
    return context.caller != nullptr ? place_of(*context.caller, index) : -1;
  }

  /// A `jsr` right before a subroutine never returns, and must not make that subroutine a part of its caller.
  bool is_entry(std::int32_t index) const {
    return std::ranges::any_of(source_.steps,
                               [&](const step& each) { return each.code == opcode::jsr && each.operand == index; });
  }

  std::vector<std::int32_t> steps_of(const copy& context) const {
    std::vector<bool> is_seen(source_.steps.size());
    std::vector<std::int32_t> found;
    const auto reach = [&](std::int32_t index) {
      if (index == source_.size() || is_seen[static_cast<std::size_t>(index)] || place_of(context, index) >= 0) return;
      is_seen[static_cast<std::size_t>(index)] = true;
      found.push_back(index);
    };
    reach(context.entry);
    for (std::size_t next = 0; next < found.size(); ++next) {  // it grows
      const std::int32_t index = found[next];
      const step& each = source_[index];
      if (each.code != opcode::jsr) for_each_target(source_, each, reach);
      if (falls_through(each.code) || (each.code == opcode::jsr && !is_entry(index + 1))) reach(index + 1);
      for (const handler_range& range : source_.handlers) {
        if (range.start <= index && index < range.end) reach(range.target);
      }
    }
    std::ranges::sort(found);
    return found;
  }

  void add_jump(std::uint16_t pc, const copy& context, std::int32_t target) {
    jumps_.emplace_back(result_.size(), &context);
    result_.add(opcode::goto_, pc, target);
  }

  /// `ret` may leave several subroutines at once: it returns from the one that stored its address in that local.
  const copy& returning_copy(const copy& context, std::int32_t local) const {
    for (const copy* each = &context; each->caller != nullptr; each = each->caller) {
      if (source_[each->entry].code == opcode::astore && source_[each->entry].operand == local) return *each;
    }
    return context;
  }

  void emit_step(const copy& context, std::int32_t index) {
    step each = source_[index];
    if (each.code == opcode::jsr) {
      result_.add(opcode::aconst_null, each.pc);  // in place of the return address
      add_jump(each.pc, copies_.emplace_back(copy{&context, each.operand, index + 1, {}}), each.operand);
    } else if (const copy& from = returning_copy(context, each.operand);
               each.code == opcode::ret && from.caller != nullptr) {
      add_jump(each.pc, *from.caller, from.return_to);
    } else {
      if (is_switch(each.code)) {
        result_.switches.push_back(source_.switches[static_cast<std::size_t>(each.extra)]);
        each.extra = static_cast<std::int32_t>(result_.switches.size() - 1);
      }
      jumps_.emplace_back(result_.size(), &context);
      result_.steps.push_back(each);
    }
  }

  void emit(copy& context) {
    const std::vector<std::int32_t> held = steps_of(context);
    for (const std::int32_t index : held) {
      context.places.emplace_back(index, result_.size());
      emit_step(context, index);
      const bool next_is_elsewhere = !std::ranges::binary_search(held, index + 1);
      if (falls_through(source_[index].code) && next_is_elsewhere) add_jump(source_[index].pc, context, index + 1);
    }
    const auto bound = [&](std::int32_t index) {
      const auto found = first_from(context, index);
      return found != context.places.end() ? found->second : result_.size();
    };
    for (const handler_range& range : source_.handlers) {
      if (bound(range.start) == bound(range.end)) continue;
      result_.handlers.push_back(
          {bound(range.start), bound(range.end), place_of(context, range.target), range.catch_type});
    }
    if (result_.steps.size() > most_steps) throw_java(errors::verify, {"Subroutines are nested too deeply to be run"});
  }

  const body& source_;
  body result_;
  std::deque<copy> copies_;
  std::vector<std::pair<std::int32_t, const copy*>> jumps_;  // steps whose targets are still original indices
};

}  // namespace polyjvm::interpreter
