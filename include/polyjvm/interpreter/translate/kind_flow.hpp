// What kind of value each local and operand stack slot holds before each step. It runs only for methods that a
// collection finds on a stack or that an observer watches, so translation itself never pays for it.
#pragma once

#include <algorithm>
#include <map>
#include <string>

#include "polyjvm/interpreter/translate/steps.hpp"

namespace polyjvm::interpreter {

class kind_flow {
 public:
  /// The locals, then the operand stack: I, J, F, D, L or `unset`, which the second half of a long or double is too.
  using state = std::string;
  static constexpr char unset = 0;

  kind_flow(const method& source, const body& code)
      : code_(code), used_(used_locals(source, code)), locals_(used_.size()) {
    state first(locals_ + static_cast<std::size_t>(code.layout.depth), unset);
    std::size_t local = 0;
    if (!source.is_static()) first[local++] = 'L';
    for (const std::string_view parameter : classfile::parameters{source.descriptor}) {
      first[local] = widened(classfile::kind_of(parameter));
      local += static_cast<std::size_t>(classfile::slots_of(parameter.front()));
    }
    at_entry_ = first;
    merge(0, first);
    while (!pending_.empty()) {
      const std::int32_t start = pending_.back();
      pending_.pop_back();
      follow(start);
    }
  }

  state at_entry() const { return with_all_locals(at_entry_); }

  state before(std::int32_t index) const {
    auto [next, current] = *std::prev(at_targets_.upper_bound(index));
    for (std::int32_t each = next; each < index; ++each) apply(code_[each], current);
    return with_all_locals(current);
  }

 private:
  /// A state is kept for each branch target, and a method may declare 65,535 locals. So the kept states have places
  /// only for these: the arguments, and what the code names.
  static std::vector<std::int32_t> used_locals(const method& source, const body& code) {
    std::vector<bool> is_used(static_cast<std::size_t>(code.layout.locals));
    std::fill_n(is_used.begin(), source.argument_slots, true);
    for (const step& each : code.steps) {
      if (each.depth == step::unreachable) continue;
      if (is_store(each.code)) std::fill_n(is_used.begin() + each.operand, each.pops, true);
      if (each.code == opcode::aload) is_used[static_cast<std::size_t>(each.operand)] = true;
    }
    std::vector<std::int32_t> used;
    for (std::int32_t local = 0; local < code.layout.locals; ++local) {
      if (is_used[static_cast<std::size_t>(local)]) used.push_back(local);
    }
    return used;
  }

  std::size_t place_of(std::int32_t local) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(used_, local) - used_.begin());
  }

  state with_all_locals(const state& kept) const {
    state whole(static_cast<std::size_t>(code_.layout.locals), unset);
    for (std::size_t place = 0; place < locals_; ++place) whole[static_cast<std::size_t>(used_[place])] = kept[place];
    return whole.append(kept, locals_);
  }

  static char widened(char kind) { return kind == 'Z' || kind == 'B' || kind == 'C' || kind == 'S' ? 'I' : kind; }

  /// A slot has a kind only if it does on every path.
  void merge(std::int32_t index, const state& incoming) {
    const auto [known, is_new] = at_targets_.try_emplace(index, incoming);
    bool has_changed = is_new;
    for (std::size_t place = 0; place < locals_ + static_cast<std::size_t>(code_[index].depth); ++place) {
      char& kind = known->second[place];
      if (kind == unset || kind == incoming[place]) continue;
      kind = unset;
      has_changed = true;
    }
    if (has_changed) pending_.push_back(index);
  }

  void follow(std::int32_t start) {
    state current = at_targets_.at(start);
    for (std::int32_t index = start;; ++index) {
      const bool has_new_locals = index == start || is_store(code_[index - 1].code);
      for (const handler_range& range : code_.handlers) {
        if (index < range.start || index >= range.end || (index != range.start && !has_new_locals)) continue;
        const char bottom = std::exchange(current[locals_], 'L');
        merge(range.target, current);
        current[locals_] = bottom;
      }
      const step& each = code_[index];
      apply(each, current);
      for_each_target(code_, each, [&](std::int32_t target) { merge(target, current); });
      if (!falls_through(each.code)) return;
      if (code_[index + 1].is_target) return merge(index + 1, current);
    }
  }

  void apply(const step& each, state& current) const {
    const std::size_t bottom = locals_ + static_cast<std::size_t>(each.depth - each.pops);
    const classfile::opcode_info& facts = info(each.code);
    if (is_store(each.code)) {
      const std::size_t local = place_of(each.operand);
      if (local > 0 && classfile::slots_of(current[local - 1]) == 2) current[local - 1] = unset;
      for (std::size_t index = 0; index < each.pops; ++index) current[local + index] = current[bottom + index];
    } else if (each.code == opcode::aload) {
      current[bottom] = current[place_of(each.operand)];
    } else if (is_shuffle(each.code)) {
      std::array<char, 4> popped{};
      for (std::size_t index = 0; index < each.pops; ++index) popped.at(index) = current[bottom + index];
      for (std::size_t index = 0; index < facts.pushes.size(); ++index) {
        current[bottom + index] = popped.at(static_cast<std::size_t>(facts.pushes[index] - 'a'));
      }
    } else if (pushes_of(each) > 0) {
      current[bottom] = facts.has_fixed_effect ? facts.pushes[0] : widened(each.result);
      if (pushes_of(each) == 2) current[bottom + 1] = unset;
    }
  }

  const body& code_;
  std::vector<std::int32_t> used_;
  std::size_t locals_;  // how many are used
  state at_entry_;
  std::map<std::int32_t, state> at_targets_;
  std::vector<std::int32_t> pending_;
};

}  // namespace polyjvm::interpreter
