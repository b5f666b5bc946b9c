// Translates branches and switches, and starts blocks.
//
// Steps are translated in their order. Where control merges, every slot of the operand stack is in its home and nothing
// more is known than at the method's entry; along a single path all that is known carries on.
#pragma once

#include <vector>

#include "polyjvm/interpreter/translate/objects.hpp"

namespace polyjvm::interpreter::translate {

class control_flow {
 public:
  explicit control_flow(emitter& out) : out_(out) {}

  label label_for(scope& in, std::int32_t index) {
    if (in.label_of(index) == label::none) in.label_of(index) = out_.code.new_label();
    return in.label_of(index);
  }

  /// The blocks that can be entered from a later step, or by an exception, must have their labels from the start.
  void open(scope& in) {
    in.labels.assign(in.code.steps.size() + 1, label::none);
    if (!in.code.has_loops && in.code.handlers.empty()) return;
    for (std::int32_t index = 0; index < in.code.size(); ++index) {
      if (in.code[index].is_loop_head || in.code[index].is_handler) label_for(in, index);
      if (const auto test = loop_test(in, index)) label_for(in, in.loop_bodies.emplace_back(*test + 1));
    }
  }

  /// Starts the block at the current step, which has a label.
  void start_block() {
    scope& in = *out_.in;
    if (out_.is_reachable) out_.materialise_stack();
    out_.bind(in.label_of(in.index));
    in.stack.clear();
    while (std::ssize(in.stack) < in.current().depth) in.stack.push_back(value::at(in.home_of_stack(in.stack.size())));
    for (std::size_t local = 0; local < in.locals.size(); ++local) {
      const bool is_unchanged = local < in.arguments.size() && !in.code.assigned_arguments[local];
      in.locals[local] = is_unchanged ? in.arguments[local] : value::at(in.locals[local].home);
    }
    if (!out_.optimises() || in.current().is_loop_head || std::ranges::count(in.loop_bodies, in.index) != 0)
      mark_block();
  }

  /// If the step is a `goto` back to a short test at the top of its loop, the test's branch. Optimised code repeats the
  /// test in place of the `goto`, which saves an op in each round.
  std::optional<std::int32_t> loop_test(const scope& in, std::int32_t index) const {
    constexpr std::int32_t longest_test = 8;
    const step& back = in.code[index];
    if (!out_.optimises() || back.code != opcode::goto_ || back.depth != 0 || back.operand > index) return std::nullopt;
    for (std::int32_t test = back.operand; test < std::min(index, back.operand + longest_test); ++test) {
      const step& each = in.code[test];
      if (test != back.operand && each.is_target) break;
      if (is_conditional(each.code)) return each.operand > index ? std::optional{test} : std::nullopt;
      if (!falls_through(each.code)) break;
    }
    return std::nullopt;
  }

  /// Whether a block from `from` on, and before `to`, is still to be translated.
  static bool has_block_between(scope& in, std::int32_t from, std::int32_t to) {
    return std::any_of(&in.label_of(from), &in.label_of(to), [](label each) { return each != label::none; });
  }

  void go_to(std::int32_t target) {
    scope& in = *out_.in;
    if (out_.optimises() && target >= in.next && !has_block_between(in, in.next, target)) {
      in.next = target;
      return;
    }
    out_.materialise_stack();
    out_.jump(label_for(in, target));
  }

  /// A conditional branch, or with `comparison` one that takes the result of that `lcmp` or its kin.
  void branch(const step* comparison = nullptr) {
    scope& in = *out_.in;
    const step& each = in.current();
    const bool is_unary = comparison == nullptr && each.pops == 1;
    const std::size_t slots = comparison != nullptr ? comparison->pops : 2;
    const value_type type = comparison != nullptr ? type_of_kind(info(comparison->code).pops[0]) : value_type::i32;
    if (is_unary) in.stack.push_back(value::constant('I', 0));
    op_key key{condition_of(each.code, comparison), type};
    if (const auto outcome = known_outcome(key)) {
      out_.pop(slots);
      return go_to(*outcome ? each.operand : in.index + 1);
    }

    std::int32_t taken = each.operand;
    std::int32_t other = in.index + 1;
    if (!is_cold(in, taken) && (is_cold(in, other) || other != in.next)) {
      std::swap(taken, other);
      key = negated(key);
    }
    const bool leaves = is_cold(in, taken);
    if (!leaves) out_.materialise_stack(slots);
    value* left = &out_.top(slots);
    value* right = &out_.top(slots / 2);
    if (!right->is_constant() && (left->is_constant() || out_.is_accumulated(*right, type))) {
      std::swap(left, right);
      key = mirrored(key);
    }
    key = out_.choose(key, {left, type}, {right, type, 16});
    const std::int32_t a = emitter::operand(*left);
    const std::int32_t b = emitter::operand(*right, type);
    if (is_unary && key.group == family::if_equal) out_.learn(*left, nullptr, false, true);
    out_.pop(slots);
    out_.branch(key, a, b, leaves ? exit_at(taken) : label_for(in, taken));
    if (out_.optimises()) return go_to(other);
    in.index = other;
    if (in.label_of(other) == label::none) mark_block();
  }

  void switch_on(const step& each) {
    scope& in = *out_.in;
    const auto& cases = in.code.switches[static_cast<std::size_t>(each.extra)];
    if (cases.empty() || (out_.optimises() && out_.top(1).is_constant())) {
      const auto taken = std::ranges::find(cases, emitter::operand(out_.top(1)), &classfile::switch_case::key);
      out_.pop(1);
      return go_to(taken != cases.end() ? taken->target : each.operand);
    }
    out_.materialise_stack(1);
    const bool is_table = each.code == opcode::tableswitch;
    const op_key key = out_.choose(is_table ? family::table_switch : family::lookup_switch, {&out_.top(1)});
    const std::size_t words = is_table ? 2 + cases.size() : 1 + 2 * cases.size();
    const std::uint32_t offset = out_.emit(key, 0, out_.top(1).source, 0, words * sizeof(std::int32_t));
    std::uint32_t field = offset + sizeof(op);
    const auto next_field = [&] { return std::exchange(field, field + sizeof(std::int32_t)); };
    out_.code.link(offset, offset + offsetof(op, c), label_for(in, each.operand));
    out_.code.at<std::int32_t>(next_field()) = static_cast<std::int32_t>(cases.size());
    for (const classfile::switch_case& one : cases) {
      if (!is_table || &one == cases.data()) out_.code.at<std::int32_t>(next_field()) = one.key;
      out_.code.link(offset, next_field(), label_for(in, one.target));
    }
    out_.is_reachable = false;
  }

  /// Emits, after all other code, the ops that branches to cold blocks go to.
  void emit_exits() {
    for (auto& [start, state] : exits_) {
      out_.bind(start);
      out_.result.sites.emplace_back(state).offset = out_.code.position();
      out_.emit({family::always_trap, trap::deoptimise});
    }
  }

 private:
  /// A place for a safepoint; in baseline code also one where deoptimised frames go on.
  void mark_block() {
    out_.add_site(site_kind::block, false);
    out_.forget_accumulators();
    out_.end_redirection();
  }

  static family condition_of(opcode code, const step* comparison) {
    const int condition = code >= opcode::ifnull ? code - opcode::ifnull : (code - opcode::ifeq) % 6;
    const op_key plain{static_cast<family>(static_cast<int>(family::if_equal) + condition)};
    if (comparison == nullptr || comparison->code == opcode::lcmp || condition < 2) return plain.group;
    // The comparison makes NaN greater or less. Where the branch is then taken, it tests for "not the opposite".
    const bool nan_is_greater = comparison->code == opcode::fcmpg || comparison->code == opcode::dcmpg;
    const bool wants_greater = plain.group == family::if_greater || plain.group == family::if_greater_equal;
    return nan_is_greater == wants_greater ? negated({negated(plain).group, value_type::f64}).group : plain.group;
  }

  /// The same test with its operands exchanged.
  static op_key mirrored(op_key key) {
    constexpr std::array<int, 10> counterparts{0, 1, 4, 5, 2, 3, 8, 9, 6, 7};
    constexpr auto first = static_cast<std::size_t>(family::if_equal);
    key.group = static_cast<family>(counterparts.at(static_cast<std::size_t>(key.group) - first) + int{first});
    return key;
  }

  std::optional<bool> known_outcome(op_key key) const {
    if (!out_.optimises() || static_cast<value_type>(key.variant) != value_type::i32) return std::nullopt;
    const value& left = out_.top(2);
    const value& right = out_.top(1);
    const bool is_equality = key.group <= family::if_not_equal;
    if (!right.is_constant()) return std::nullopt;
    if (is_equality && left.is_non_null && right.bits == 0) return key.group == family::if_not_equal;
    if (!left.is_constant()) return std::nullopt;
    const auto order = from_slot<std::int32_t>(left.bits) <=> from_slot<std::int32_t>(right.bits);
    const std::array outcomes{is_eq(order), is_neq(order), is_lt(order), is_gteq(order), is_gt(order), is_lteq(order)};
    return outcomes.at(static_cast<std::size_t>(key.group) - static_cast<std::size_t>(family::if_equal));
  }

  /// Whether the straight line of steps from here has one that has never run.
  bool is_cold(const scope& in, std::int32_t index) const {
    if (!out_.optimises()) return false;
    for (;; ++index) {
      const opcode code = in.code[index].code;
      const bool may_be_unresolved = in_range(code, opcode::getstatic, opcode::anewarray) || code == opcode::ldc;
      if (may_be_unresolved && is_unreached(in, index)) return true;
      if (is_invoke(code) || has_target(code) || !falls_through(code)) return false;
    }
  }

  label exit_at(std::int32_t index) {
    site state = out_.make_site(site_kind::deoptimise, true);
    state.step = index;
    return exits_.emplace_back(out_.code.new_label(), state).first;
  }

  emitter& out_;
  std::vector<std::pair<label, site>> exits_;
};

}  // namespace polyjvm::interpreter::translate
