// The registers that ops work on, and their ways to read operands and pass control.
#pragma once

#include <type_traits>

#include "polyjvm/interpreter/frame.hpp"

namespace polyjvm::interpreter {

template <value_type Type>
using cpp_type = std::tuple_element_t<static_cast<std::size_t>(Type),
                                      std::tuple<std::int32_t, std::int64_t, float, double, reference, std::int8_t,
                                                 std::uint16_t, std::int16_t, std::uint8_t>>;

/// What an op's `exec` returns: whether the next op in memory follows. If not, the op has set `pc`.
enum class flow : bool { elsewhere, next };

struct region_start;

struct machine {
  const op* pc;
  std::byte* frame;
  thread* self;
  region_start* region;
  slot integer;  // the accumulators
  float single;
  double real;

  // For loops that pass the registers as arguments; each has a type of its own.
  using registers = type_list<const op*, std::byte*, thread*, region_start*, slot, float, double>;

  template <class Register>
  [[gnu::always_inline]] Register get() const {
    if constexpr (std::is_same_v<Register, const op*>) return pc;
    if constexpr (std::is_same_v<Register, std::byte*>) return frame;
    if constexpr (std::is_same_v<Register, thread*>) return self;
    if constexpr (std::is_same_v<Register, region_start*>) return region;
    if constexpr (std::is_same_v<Register, slot>) return integer;
    if constexpr (std::is_same_v<Register, float>) return single;
    if constexpr (std::is_same_v<Register, double>) return real;
  }

  [[gnu::always_inline]] void*& loop_state() const { return self->loop_state; }
  [[gnu::always_inline]] std::byte* base() const { return reinterpret_cast<std::byte*>(region); }

  template <class T, form Form = form::slot>
  [[gnu::always_inline]] T read([[maybe_unused]] std::int32_t operand) const {
    if constexpr (Form == form::slot) {
      return load<T>(frame + operand);
    } else if constexpr (Form == form::immediate) {
      return static_cast<T>(operand);
    } else if constexpr (std::is_floating_point_v<T>) {
      return get<T>();
    } else {
      return static_cast<T>(integer);
    }
  }

  /// Operand `c`, which as an immediate holds any value of `T`: in its own bits, or in the extension.
  template <class T, form Form>
  [[gnu::always_inline]] T read_c() const {
    if constexpr (Form != form::immediate) {
      return read<T, Form>(pc->c);
    } else {
      return load<T>(sizeof(T) == 8 ? static_cast<const void*>(pc + 1) : &pc->c);
    }
  }

  /// Every result goes to its slot and to an accumulator, so the translator needs no liveness analysis.
  template <class T>
  [[gnu::always_inline]] flow result(T value) {
    store(frame + pc->a, to_slot(value));
    if constexpr (std::is_same_v<T, float>) {
      single = value;
    } else if constexpr (std::is_same_v<T, double>) {
      real = value;
    } else {
      integer = to_slot(value);
    }
    return flow::next;
  }

  /// Tells the compiler that the accumulators need not survive a call of C++ code.
  [[gnu::always_inline]] void drop_accumulators() {
    integer = 0;
    single = 0;
    real = 0;
  }

  [[gnu::always_inline]] object& object_at(reference target) const {
    return *reinterpret_cast<object*>(base() + region::offset_of(target));
  }

  [[gnu::always_inline]] const java_class& class_at(class_id id) const {
    return *reinterpret_cast<const java_class*>(base() + static_cast<std::uint32_t>(id));
  }

  [[gnu::always_inline]] const java_class& class_of(reference target) const {
    return class_at(object_at(target).type_id);
  }

  /// Continues at the op that calls the core. No other op then needs a C++ frame for its slow path.
  [[gnu::always_inline]] flow raise(trap reason) {
    self->pc = pc;
    self->trap = static_cast<std::uint8_t>(reason);
    pc = static_cast<const op*>(self->trap_op);
    return flow::elsewhere;
  }

  /// One comparison serves stack overflow and safepoints.
  [[gnu::always_inline]] flow continue_at(const op* target, trap if_beyond_limit) {
    pc = target;
    if (frame > self->limit.load(std::memory_order_relaxed)) [[unlikely]] {
      return raise(if_beyond_limit);
    }
    return flow::elsewhere;
  }

  [[gnu::always_inline]] flow jump(std::int32_t distance) {
    return continue_at(offset_by<const op>(pc, distance), trap::poll);
  }

  [[gnu::always_inline]] flow enter(std::byte* callee_frame, frame_header header) {
    header_of(callee_frame) = header;
    frame = callee_frame;
    return continue_at(static_cast<const op*>(header.running->entry.load(std::memory_order_acquire)), trap::entry);
  }
};

/// The base of each op: its name for the translator, and its size. An op adds `static flow exec(machine&)`.
template <op_key Key, std::size_t Size = sizeof(op)>
struct op_traits {
  static constexpr op_key key = Key;
  static constexpr std::size_t size = Size;
};

template <value_type Type, form Form>
inline constexpr std::size_t size_with_c =
    sizeof(op) + (Form == form::immediate && sizeof(cpp_type<Type>) == 8 ? 8 : 0);

}  // namespace polyjvm::interpreter
