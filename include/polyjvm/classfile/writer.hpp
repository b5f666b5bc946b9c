// Building class files (JVMS 4.1). The writer checks only that sizes fit their fields, and computes no stack maps.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "polyjvm/classfile/attributes.hpp"
#include "polyjvm/classfile/descriptor.hpp"
#include "polyjvm/classfile/opcodes.hpp"

namespace polyjvm::classfile {

/// The opposite of `reader`. Each function writes the low bytes of its argument, so it serves signed values too.
class byte_writer {
 public:
  [[gnu::noinline]] byte_writer& u1(std::uint64_t value) {
    bytes_.push_back(static_cast<char>(value));
    return *this;
  }
  byte_writer& u2(std::uint64_t value) { return u1(value >> 8).u1(value); }
  byte_writer& u4(std::uint64_t value) { return u2(value >> 16).u2(value); }

  /// Two bytes that must hold the whole value.
  byte_writer& count(std::size_t value) {
    if (value > 0xFFFF) throw_java(errors::class_format, {"A class file cannot hold a count of ", value});
    return u2(value);
  }

  byte_writer& append(std::string_view text) {
    bytes_.append(text);
    return *this;
  }
  byte_writer& append(const byte_writer& other) { return append(other.bytes_); }

  void patch_u2(std::size_t position, std::uint64_t value) {
    bytes_[position] = static_cast<char>(value >> 8);
    bytes_[position + 1] = static_cast<char>(value);
  }

  std::size_t size() const { return bytes_.size(); }
  byte_span bytes() const { return {reinterpret_cast<const std::uint8_t*>(bytes_.data()), bytes_.size()}; }

 private:
  std::string bytes_;
};

/// A count followed by that many items.
class list_writer {
 public:
  /// Where the next item is to be written.
  byte_writer& add() {
    ++count_;
    return items_;
  }

  void write_to(byte_writer& output) const { output.count(count_).append(items_); }

 private:
  std::size_t count_ = 0;
  byte_writer items_;
};

/// Each function returns the index of an entry, and adds the entry if it is new. Text is in modified UTF-8.
class pool_writer {
 public:
  std::uint16_t utf8(std::string_view text) { return entry(tag::utf8, byte_writer{}.count(text.size()).append(text)); }
  std::uint16_t class_(std::string_view name) { return entry(tag::class_, byte_writer{}.u2(utf8(name))); }
  std::uint16_t string(std::string_view text) { return entry(tag::string, byte_writer{}.u2(utf8(text))); }
  std::uint16_t method_type(std::string_view type) { return entry(tag::method_type, byte_writer{}.u2(utf8(type))); }

  /// An integer, float, long or double with these bits.
  std::uint16_t number(tag kind, std::uint64_t bits) {
    return entry(kind, is_wide(kind) ? byte_writer{}.u4(bits >> 32).u4(bits) : byte_writer{}.u4(bits));
  }

  std::uint16_t name_and_type(std::string_view name, std::string_view descriptor) {
    return entry(tag::name_and_type, byte_writer{}.u2(utf8(name)).u2(utf8(descriptor)));
  }

  /// A reference to a field, method or interface method.
  std::uint16_t member(tag kind, std::string_view owner, std::string_view name, std::string_view descriptor) {
    return entry(kind, byte_writer{}.u2(class_(owner)).u2(name_and_type(name, descriptor)));
  }

  std::uint16_t method_handle(reference_kind kind, std::uint16_t member_index) {
    return entry(tag::method_handle, byte_writer{}.u1(static_cast<std::uint8_t>(kind)).u2(member_index));
  }

  /// A dynamically computed constant or call site.
  std::uint16_t dynamic(tag kind, std::uint16_t bootstrap_index, std::string_view name, std::string_view descriptor) {
    return entry(kind, byte_writer{}.u2(bootstrap_index).u2(name_and_type(name, descriptor)));
  }

  [[gnu::noinline]] std::uint16_t entry(tag kind, const byte_writer& content) {
    byte_writer whole;
    whole.u1(static_cast<std::uint8_t>(kind)).append(content);
    const auto [known, is_new] = indices_.try_emplace(std::string{as_text(whole.bytes())}, size_);
    if (is_new) {
      entries_.append(whole);
      size_ += is_wide(kind) ? 2 : 1;
    }
    return static_cast<std::uint16_t>(known->second);
  }

  void write_to(byte_writer& output) const { output.count(size_).append(entries_); }

 private:
  static bool is_wide(tag kind) { return kind == tag::long_ || kind == tag::double_; }

  std::unordered_map<std::string, std::size_t> indices_;
  byte_writer entries_;
  std::size_t size_ = 1;
};

/// An attribute by its name and content. The name must outlive it.
struct raw_attribute {
  std::string_view name;
  byte_writer content;
};

using raw_attributes = std::initializer_list<raw_attribute>;

namespace detail {

inline void write_attribute(byte_writer& output, pool_writer& pool, const raw_attribute& attribute) {
  output.u2(pool.utf8(attribute.name)).u4(attribute.content.size()).append(attribute.content);
}

}  // namespace detail

/// The body of one method. A kind is a descriptor's letter, as `kind_of` gives it.
class code_writer {
 public:
  code_writer(pool_writer& constants, std::uint16_t stack_slots, std::uint16_t local_slots)
      : pool(constants), max_stack(stack_slots), max_locals(local_slots) {}

  std::uint16_t pc() const { return static_cast<std::uint16_t>(bytecode.size()); }

  /// An instruction with at most one operand, whose size the opcode table gives; a local is made `wide` if need be.
  /// A branch's operand is the pc of its target. Further operands go to `bytecode`.
  [[gnu::noinline]] code_writer& emit(opcode code, std::int32_t operand = 0) {
    const operand_format format = info(code).operands;
    const bool is_wide = format == operand_format::local && operand > 0xFF;
    if (format == operand_format::branch || format == operand_format::wide_branch) operand -= pc();
    if (is_wide) bytecode.u1(static_cast<std::uint8_t>(opcode::wide));
    bytecode.u1(static_cast<std::uint8_t>(code));
    for (int rest = is_wide ? 2 : first_operand_size(format); rest > 0; --rest) {
      bytecode.u1(static_cast<std::uint32_t>(operand) >> (8 * (rest - 1)));
    }
    return *this;
  }

  code_writer& load(char kind, int local) { return emit(opcode::iload + family_offset(kind), local); }
  code_writer& store(char kind, int local) { return emit(opcode::istore + family_offset(kind), local); }
  code_writer& return_(char kind) { return emit(opcode::ireturn + family_offset(kind)); }

  /// `ldc` of a constant that takes one slot.
  code_writer& constant(std::uint16_t index) { return emit(index > 0xFF ? opcode::ldc_w : opcode::ldc, index); }

  /// `new`, `anewarray`, `checkcast` or `instanceof`.
  code_writer& type(opcode code, std::string_view class_name) { return emit(code, pool.class_(class_name)); }

  code_writer& field(opcode code, std::string_view owner, std::string_view name, std::string_view descriptor) {
    return emit(code, pool.member(tag::field, owner, name, descriptor));
  }

  /// Any call but `invokedynamic`.
  code_writer& invoke(opcode code, std::string_view owner, std::string_view name, std::string_view descriptor,
                      bool owner_is_interface = false) {
    const bool has_count = code == opcode::invokeinterface;
    emit(code,
         pool.member(has_count || owner_is_interface ? tag::interface_method : tag::method, owner, name, descriptor));
    if (has_count) bytecode.u1(static_cast<unsigned>(shape_of(descriptor).parameter_slots) + 1).u1(0);
    return *this;
  }

  /// A branch with a two-byte offset to a place yet to be written. Returns its pc, for `land`.
  [[nodiscard]] std::uint16_t branch_forward(opcode code) {
    const std::uint16_t branch = pc();
    emit(code, branch);
    return branch;
  }

  /// Makes the next instruction the target of a forward branch.
  code_writer& land(std::uint16_t branch) {
    const std::size_t distance = bytecode.size() - branch;
    if (distance > 0x7FFF) throw_java(errors::class_format, {"A branch cannot span ", distance, " bytes"});
    bytecode.patch_u2(branch + 1U, distance);
    return *this;
  }

  code_writer& add_handler(exception_handler handler) {
    handlers_.add().u2(handler.start_pc).u2(handler.end_pc).u2(handler.handler_pc).u2(handler.catch_type);
    return *this;
  }

  code_writer& add_attribute(const raw_attribute& attribute) {
    detail::write_attribute(attributes_.add(), pool, attribute);
    return *this;
  }

  raw_attribute finish() const {
    raw_attribute code{"Code", {}};
    code.content.u2(max_stack).u2(max_locals).u4(bytecode.size()).append(bytecode);
    handlers_.write_to(code.content);
    attributes_.write_to(code.content);
    return code;
  }

  pool_writer& pool;
  std::uint16_t max_stack;
  std::uint16_t max_locals;
  byte_writer bytecode;

 private:
  /// Loads, stores and returns come in the order I, J, F, D, L, V; the small integer kinds count as I.
  static int family_offset(char kind) {
    const std::size_t position = std::string_view{"JFDLV"}.find(kind);
    return position == std::string_view::npos ? 0 : static_cast<int>(position) + 1;
  }

  static int first_operand_size(operand_format format) {
    switch (format) {
      case operand_format::byte:
      case operand_format::local:
      case operand_format::increment:
      case operand_format::narrow_constant: return 1;
      case operand_format::short_:
      case operand_format::constant:
      case operand_format::padded_constant:
      case operand_format::dimensions:
      case operand_format::branch: return 2;
      case operand_format::wide_branch: return 4;
      default: return 0;
    }
  }

  list_writer handlers_;
  list_writer attributes_;
};

class class_writer {
 public:
  /// An empty `super_name` means no superclass.
  class_writer(unsigned access, std::string_view name, std::string_view super_name = "java/lang/Object")
      : flags(static_cast<std::uint16_t>(access)),
        this_index(pool.class_(name)),
        super_index(super_name.empty() ? std::uint16_t{0} : pool.class_(super_name)) {}

  void add_interface(std::string_view name) { interfaces_.add().u2(pool.class_(name)); }
  void add_attribute(const raw_attribute& attribute) { detail::write_attribute(attributes_.add(), pool, attribute); }

  void add_field(unsigned access, std::string_view name, std::string_view descriptor, raw_attributes attributes = {}) {
    write_member(fields_.add(), access, {name, descriptor}, attributes);
  }

  /// A method's body is one of its attributes: `{code.finish()}`.
  void add_method(unsigned access, std::string_view name, std::string_view descriptor, raw_attributes attributes = {}) {
    write_member(methods_.add(), access, {name, descriptor}, attributes);
  }

  std::vector<std::uint8_t> finish() const {
    byte_writer output;
    output.u4(magic).u2(minor_version).u2(major_version);
    pool.write_to(output);
    output.u2(flags).u2(this_index).u2(super_index);
    for (const list_writer* list : {&interfaces_, &fields_, &methods_, &attributes_}) list->write_to(output);
    const byte_span bytes = output.bytes();
    return {bytes.begin(), bytes.end()};
  }

  pool_writer pool;
  std::uint16_t minor_version = 0;
  std::uint16_t major_version = 61;
  std::uint16_t flags;
  std::uint16_t this_index;
  std::uint16_t super_index;

 private:
  void write_member(byte_writer& output, unsigned access, signature member, raw_attributes attributes) {
    output.u2(access).u2(pool.utf8(member.name)).u2(pool.utf8(member.descriptor)).count(attributes.size());
    for (const raw_attribute& each : attributes) detail::write_attribute(output, pool, each);
  }

  list_writer interfaces_;
  list_writer fields_;
  list_writer methods_;
  list_writer attributes_;
};

}  // namespace polyjvm::classfile
