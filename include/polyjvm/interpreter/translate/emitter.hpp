// Emits ops for the values of a `scope`: picks the operands' forms, keeps track of the accumulators, and records sites.
#pragma once

#include <array>
#include <optional>

#include "polyjvm/interpreter/translate/scope.hpp"

namespace polyjvm::interpreter {

enum class tier : std::uint8_t { literal, baseline, optimised };

/// An operand that an op is about to take.
struct input {
  value* source = nullptr;
  value_type type = value_type::i32;
  int immediate_bits = 0;  // the room that the op has for it as an immediate
};

class emitter {
 public:
  emitter(assembler& code, translation& result, tier level) : code(code), result(result), level(level) {}

  assembler& code;
  translation& result;
  const tier level;
  scope* in = nullptr;
  bool is_reachable = true;

  bool optimises() const { return level == tier::optimised; }

  // The operand stack.

  /// `top(1)` is the top slot.
  value& top(std::size_t slots) const { return in->stack[in->stack.size() - slots]; }
  [[gnu::always_inline]] void pop(std::size_t slots) const {
    in->stack.erase(in->stack.end() - static_cast<std::ptrdiff_t>(slots), in->stack.end());
  }
  /// Where the current step's result goes.
  [[gnu::always_inline]] std::int32_t result_home() const {
    return in->home_of_stack(in->stack.size() - in->current().pops);
  }

  value& push(const value& pushed, int slots = 1) {
    const std::size_t depth = in->stack.size();
    in->stack.push_back(pushed);
    value& added = in->stack.back();
    added.home = in->home_of_stack(depth);
    if (level == tier::literal || depth >= site::most_deferred) materialise(added);
    if (slots == 2) in->stack.push_back({.home = added.home + slot_size, .where = value::place::upper_half});
    return added;
  }

  value& push_constant(char kind, slot bits) { return push(value::constant(kind, bits), classfile::slots_of(kind)); }

  /// Replaces the current step's operands by what the last op has written to `result_home`.
  value& push_result(char kind, value_type accumulator, std::uint32_t result_field) {
    const std::int32_t home = result_home();
    pop(in->current().pops);
    wrote(home, accumulator, result_field);
    return push(value::at(home, kind), classfile::slots_of(kind));
  }

  value& push_result(char kind) { return push_result(kind, type_of_kind(kind), last_op_ + offsetof(op, a)); }

  /// Puts a value in its home.
  void materialise(value& target) {
    if (!target.is_deferred()) return;
    copy(target, target.home);
    target.now_in(target.home);
  }

  void materialise_stack(std::size_t except_top = 0) {
    for (std::size_t index = 0; index + except_top < in->stack.size(); ++index) materialise(in->stack[index]);
  }

  [[gnu::noinline]] void copy(const value& from, std::int32_t to) {
    if (from.where == value::place::upper_half || from.is_in(to)) return;
    const bool is_small = from.bits <= 0xFFFFFFFFU && from.kind != 'D';
    const value_type type = !from.is_constant() ? value_type::i64
                            : is_small          ? value_type::i32
                                                : type_of_kind(from.kind);
    const form source = from.is_constant() ? form::immediate : form::slot;
    emit_with_c({family::move, type, source}, to, 0, from, source);
    wrote(to, type, last_op_ + offsetof(op, a));
  }

  /// Like `copy` of a value that has left the stack; where it can, it redirects the op that made the value instead.
  void move(const value& from, std::int32_t to) {
    const bool is_fresh = from.is_in(from.home) && last_result_ && code.at<std::int16_t>(*last_result_) == from.home;
    if (!is_fresh || level == tier::literal) return copy(from, to);
    code.at<std::int16_t>(*last_result_) = static_cast<std::int16_t>(to);
    std::ranges::replace(accumulated_, to, nothing);
    std::ranges::replace(accumulated_, from.home, to);
  }

  std::int32_t in_slot(value& source) {
    if (source.is_constant()) materialise(source);
    return source.source;
  }

  /// Applies what a check has shown to every copy of a value.
  void learn(value checked, const java_class* type, bool is_exact, bool is_non_null) const {
    if (!optimises() || checked.where != value::place::slot) return;
    for (std::vector<value>* values : {&in->locals, &in->stack}) {
      for (value& each : *values) {
        if (!each.is_in(checked.source)) continue;
        each.is_non_null = each.is_non_null || is_non_null;
        if (type == nullptr || each.is_exact) continue;
        each.type = type;
        each.is_exact = is_exact;
      }
    }
  }

  // Ops.

  /// The best form of an op that the engine has for these operands. Constants that it cannot take get a slot.
  [[gnu::flatten, gnu::noinline]] op_key choose(op_key key, input first, input second = {}) {
    for (;;) {
      const form best[] = {first.source != nullptr ? best_form(first) : key.first,
                           second.source != nullptr ? best_form(second) : key.second};
      const auto plain = [](form each) { return each == form::accumulator ? form::slot : each; };
      const auto tries = [&](form one, form other) {
        return code.ops().has(key = {key.group, key.variant, one, other});
      };
      if (fits(first, best[0]) && fits(second, best[1]) &&
          (tries(best[0], best[1]) || tries(best[0], plain(best[1])) || tries(plain(best[0]), best[1]) ||
           tries(plain(best[0]), plain(best[1])))) {
        return key;
      }
      materialise(first.source != nullptr && first.source->is_constant() ? *first.source : *second.source);
    }
  }

  bool is_accumulated(const value& source, value_type type) const {
    return source.is_in(accumulated_.at(accumulator_of(type)));
  }

  /// Slot or immediate. An op that reads an accumulator gets the slot too, for the core to read when it traps.
  static std::int32_t operand(const value& source, value_type type = value_type::i32) {
    if (!source.is_constant()) return source.source;
    return type == value_type::f64 ? static_cast<std::int32_t>(from_slot<double>(source.bits))
                                   : from_slot<std::int32_t>(source.bits);
  }

  std::uint32_t emit(op_key key, std::int32_t a = 0, std::int32_t b = 0, std::int32_t c = 0, std::size_t extra = 0) {
    flush_null_check();
    last_result_.reset();
    return last_op_ = code.emit(key, a, b, c, extra);
  }

  /// For ops whose `c` can be an immediate of 64 bits.
  void emit_with_c(op_key key, std::int32_t a, std::int32_t b, const value& c, form form_of_c) {
    const std::uint32_t offset = emit(key, a, b, operand(c));
    if (form_of_c == form::immediate && code.position() - offset > sizeof(op))
      code.at<slot>(offset + sizeof(op)) = c.bits;
  }

  void branch(op_key key, std::int32_t a, std::int32_t b, label target) {
    flush_null_check();
    last_result_.reset();
    code.branch(key, a, b, target);
  }

  void jump(label target) {
    branch(family::jump, 0, 0, target);
    is_reachable = false;
  }

  void bind(label here) {
    flush_null_check();
    if (exclusive_offset_ == code.position()) jump(here);
    code.bind(here);
    last_result_.reset();
    forget_accumulators();
    is_reachable = true;
  }

  /// After an op whose slow path comes back to the code, with the accumulators lost.
  void forget_accumulators() { accumulated_.fill(nothing); }
  void now_accumulated(std::int32_t source) {
    std::ranges::replace(accumulated_, source, nothing);
    accumulated_[0] = source;
  }
  /// Keeps `move` from changing the last op.
  void end_redirection() { last_result_.reset(); }

  // Sites. Each is recorded just before its op, with the step's operands still on the stack.

  /// `describes_stack` is false for an op that can only throw.
  site make_site(site_kind kind, bool describes_stack) {
    site made{code.position(), in->index, in->number, in->current().pc, kind};
    if (describes_stack && optimises()) {
      made.deferred = std::bit_cast<std::uint64_t>(record_deferred(in->stack));
    } else if (describes_stack) {
      std::uint64_t bit = 1;
      for (const value& each : in->stack) {
        if (each.is_deferred()) made.deferred |= bit;
        bit <<= 1;
      }
    }
    return made;
  }

  site& add_site(site_kind kind, bool describes_stack = true) {
    flush_null_check();
    // Baseline code needs no such care, as each of its labels has a site, which overrides earlier ones.
    if (kind == site_kind::deoptimise || (kind == site_kind::block && optimises())) {
      exclusive_offset_ = code.position();
      code.fix_before(code.position() + 1);
      last_result_.reset();
    }
    return result.sites.emplace_back(make_site(kind, describes_stack));
  }

  void may_throw() { add_site(site_kind::operation, false); }

  index_range record_deferred(std::span<const value> values) {
    const auto begin = static_cast<std::uint32_t>(result.deferred.size());
    for (const value& each : values) {
      if (!each.is_deferred()) continue;
      result.deferred.push_back({static_cast<std::int16_t>(each.home), static_cast<std::int16_t>(each.source),
                                 each.is_constant(), each.bits});
    }
    return {begin, static_cast<std::uint32_t>(result.deferred.size())};
  }

  // Null checks.

  /// Checks the receiver of an inlined call. The callee's first op often reads a field of it, and can do the check.
  void check_null_soon(value& receiver) {
    if (receiver.is_non_null) return;
    const std::int32_t source = in_slot(receiver);
    flush_null_check();
    end_redirection();  // an argument must not take the receiver's slot before the check
    pending_null_check_ = {source, make_site(site_kind::operation, false)};
    learn(receiver, nullptr, false, true);
  }

  /// Records the site of an op that throws only if `holder` is null.
  void may_be_null(const value& holder) {
    if (pending_null_check_ && holder.is_in(pending_null_check_->first)) return place_null_check_site();
    if (!holder.is_non_null) may_throw();
    learn(holder, nullptr, false, true);
  }

  [[gnu::always_inline]] void flush_null_check() {
    if (pending_null_check_) emit_null_check();
  }

 private:
  [[gnu::noinline]] void emit_null_check() {
    const std::int32_t source = pending_null_check_->first;
    place_null_check_site();
    emit(family::null_check, 0, source);
  }

  static constexpr std::int32_t nothing = 1;  // no slot's offset

  static std::size_t accumulator_of(value_type type) {
    return type == value_type::f32 ? 1 : type == value_type::f64 ? 2 : 0;
  }

  [[gnu::always_inline]] form best_form(const input& each) const {
    if (each.source->is_constant()) return form::immediate;
    return is_accumulated(*each.source, each.type) ? form::accumulator : form::slot;
  }

  static bool fits(const input& each, form chosen) {
    if (each.source == nullptr || chosen != form::immediate || each.immediate_bits == 64) return true;
    const slot bits = each.source->bits;
    const std::int64_t limit = std::int64_t{1} << each.immediate_bits >> 1;
    if (each.type == value_type::f64) {
      const auto number = from_slot<double>(bits);
      return std::abs(number) < static_cast<double>(limit) &&
             to_slot(static_cast<double>(static_cast<int>(number))) == bits;
    }
    const std::int64_t number =
        each.type == value_type::i64 ? from_slot<std::int64_t>(bits) : from_slot<std::int32_t>(bits);
    return each.type != value_type::f32 && -limit <= number && number < limit;
  }

  [[gnu::always_inline]] void wrote(std::int32_t home, value_type type, std::uint32_t result_field) {
    std::ranges::replace(accumulated_, home, nothing);
    if (level != tier::literal) accumulated_.at(accumulator_of(type)) = home;
    last_result_ = result_field;
  }

  void place_null_check_site() {
    result.sites.emplace_back(pending_null_check_->second).offset = code.position();
    pending_null_check_.reset();
  }

  std::array<std::int32_t, 3> accumulated_{nothing, nothing, nothing};
  std::uint32_t last_op_ = 0;
  std::optional<std::uint32_t> last_result_;  // where the last op names its result's slot, if that may be changed
  /// Where a site describes the frame on the current path only, so that no other path may join in.
  std::uint32_t exclusive_offset_ = ~std::uint32_t{0};
  std::optional<std::pair<std::int32_t, site>> pending_null_check_;
};

}  // namespace polyjvm::interpreter
