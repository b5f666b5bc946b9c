// What the translator knows about the locals and the operand stack of one method, inlined or not.
#pragma once

#include <vector>

#include "polyjvm/interpreter/translate/assembler.hpp"

namespace polyjvm::interpreter {

/// The value of a local or stack slot. A load or a constant emits nothing: the value only notes where to find it.
/// It can be in its `home`, in a local, in a lower slot of the stack, or nowhere.
struct value {
  enum class place : std::uint8_t { slot, constant, upper_half };

  std::int32_t home = 0;
  std::int32_t source = 0;
  place where = place::slot;
  char kind = 0;  // if known; a narrow kind says that the int is in its range
  bool is_non_null = false;
  bool is_exact = false;             // `type` is the very class
  const java_class* type = nullptr;  // a class that it is an instance of, unless it is null
  slot bits = 0;
  /// The descriptor that starts here, in the class file of `declarer`, is its declared type.
  const char* declared = nullptr;
  const java_class* declarer = nullptr;

  static value at(std::int32_t home, char kind = 0) { return {.home = home, .source = home, .kind = kind}; }
  static value constant(char kind, slot bits) { return {.where = place::constant, .kind = kind, .bits = bits}; }

  bool is_constant() const { return where == place::constant; }
  bool is_in(std::int32_t offset) const { return where == place::slot && source == offset; }
  bool is_deferred() const { return where != place::upper_half && !is_in(home); }

  /// Keeps an earlier declaration, which came from nearer the value's origin and is seldom just Object.
  void declare(std::string_view descriptor, const java_class& owner) {
    if (declared != nullptr || descriptor[0] != 'L' || descriptor == "Ljava/lang/Object;") return;
    declared = descriptor.data();
    declarer = &owner;
  }

  void now_in(std::int32_t offset) {
    where = place::slot;
    source = offset;
  }
};

struct scope {
  const method& running;
  const body& code;
  const translation* profile;  // the baseline code, when optimising
  scope* caller;
  std::uint16_t number;
  std::int32_t frame;

  std::int32_t stack_base = frame + code.layout.stack(0);

  std::vector<value> locals{};     // the near ones
  std::vector<value> arguments{};  // as they came
  std::vector<value> stack{};
  std::vector<label> labels{};              // for each step that something jumps to or will
  std::vector<std::int32_t> loop_bodies{};  // the steps that a repeated loop test jumps back to

  std::int32_t index = 0;  // the step being translated
  std::int32_t next = 0;   // where the translation goes on; `index` is behind it while a loop's test is repeated

  // Of an inlined method.
  label exit = label::none;
  std::optional<value> result{};  // if it has just one way out

  const step& current() const { return code[index]; }
  std::int32_t home_of_local(std::int32_t local) const { return frame + code.layout.local(local); }
  std::int32_t home_of_stack(std::size_t depth) const {
    return stack_base + static_cast<std::int32_t>(depth) * slot_size;
  }
  label& label_of(std::int32_t step) { return labels[static_cast<std::size_t>(step)]; }
  int depth() const { return caller != nullptr ? caller->depth() + 1 : 0; }
};

}  // namespace polyjvm::interpreter
