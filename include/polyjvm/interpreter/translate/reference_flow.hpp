// Which locals and operand stack slots hold references before each step. It runs only for methods that a collection
// finds on a stack, so translation itself never pays for it.
#pragma once

#include <boost/dynamic_bitset/dynamic_bitset.hpp>
#include <map>

#include "polyjvm/interpreter/translate/steps.hpp"

namespace polyjvm::interpreter {

class reference_flow {
 public:
  /// The locals, then the operand stack.
  using state = boost::dynamic_bitset<>;

  reference_flow(const method& source, const body& code)
      : code_(code), locals_(static_cast<std::size_t>(code.layout.locals)) {
    state first(locals_ + static_cast<std::size_t>(code.layout.depth));
    std::size_t local = 0;
    if (!source.is_static()) first.set(local++);
    for (const std::string_view parameter : classfile::parameters{source.descriptor}) {
      first.set(local, classfile::kind_of(parameter) == 'L');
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

  const state& at_entry() const { return at_entry_; }

  state before(std::int32_t index) const {
    auto [next, current] = *std::prev(at_targets_.upper_bound(index));
    for (std::int32_t each = next; each < index; ++each) apply(code_[each], current);
    return current;
  }

 private:
  /// A slot holds a reference only if it does on every path.
  void merge(std::int32_t index, const state& incoming) {
    const auto [known, is_new] = at_targets_.try_emplace(index, incoming);
    if (!is_new && known->second.is_subset_of(incoming)) return;
    known->second &= incoming;
    pending_.push_back(index);
  }

  void follow(std::int32_t start) {
    state current = at_targets_.at(start);
    for (std::int32_t index = start;; ++index) {
      const bool has_new_locals = index == start || is_store(code_[index - 1].code);
      for (const handler_range& range : code_.handlers) {
        if (index < range.start || index >= range.end || (index != range.start && !has_new_locals)) continue;
        merge(range.target, state{current}.set(locals_));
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
    const auto local = static_cast<std::size_t>(each.operand);
    const classfile::opcode_info& facts = info(each.code);
    if (is_store(each.code)) {
      for (std::size_t index = 0; index < each.pops; ++index) current.set(local + index, current[bottom + index]);
    } else if (each.code == opcode::aload) {
      current.set(bottom, current[local]);
    } else if (is_shuffle(each.code)) {
      std::array<bool, 4> popped{};
      for (std::size_t index = 0; index < each.pops; ++index) popped.at(index) = current[bottom + index];
      for (std::size_t index = 0; index < facts.pushes.size(); ++index) {
        current.set(bottom + index, popped.at(static_cast<std::size_t>(facts.pushes[index] - 'a')));
      }
    } else {
      const bool is_reference = facts.has_fixed_effect ? facts.pushes == "L" : each.result == 'L';
      for (std::size_t index = 0; index < static_cast<std::size_t>(pushes_of(each)); ++index)
        current.set(bottom + index, is_reference);
    }
  }

  const body& code_;
  std::size_t locals_;
  state at_entry_;
  std::map<std::int32_t, state> at_targets_;
  std::vector<std::int32_t> pending_;
};

}  // namespace polyjvm::interpreter
