// Sites of StringConcatFactory. The adapter turns objects and floating values into strings, from left to right, and
// hands all the pieces to `join.hpp`.
#pragma once

#include "polyjvm/jdk/invoke/adapters/adapter.hpp"
#include "polyjvm/jdk/invoke/adapters/join.hpp"

namespace polyjvm::jdk::invoke {

inline void convert_as_concatenation(adapter& target) {
  target.call("java/lang/StringConcatHelper", "stringOf", "(Ljava/lang/Object;)Ljava/lang/String;");
}

/// Writes the code of one concatenation into the current method of an adapter.
class concatenation {
 public:
  /// The pieces, and the letters that describe them, are the arguments of one call.
  static constexpr int most_slots = 254;

  /// `convert` emits the conversion of an object to a string.
  concatenation(adapter& output, void (*convert)(adapter&)) : output_(output), convert_(convert) {
    output.code().emit(opcode::ldc_w);
    kinds_operand_ = output.code().pc() - 2U;
  }

  void add_text(std::string_view text) { text_ += text; }

  /// Adds a value of the type with this descriptor, which `push` puts on the operand stack.
  [[gnu::noinline]] void add_value(std::string_view descriptor, function_ref<void()> push) {
    flush_text();
    push();
    const char kind = classfile::kind_of(descriptor);
    if (kind == 'F' || kind == 'D') {
      output_.call("java/lang/String", "valueOf", concat({"(", descriptor, ")Ljava/lang/String;"}));
    } else if (kind == 'L' && descriptor != "Ljava/lang/String;") {
      convert_(output_);
    }
    kinds_ += kind == 'F' || kind == 'D' ? 'L' : kind == 'B' || kind == 'S' ? 'I' : kind;
  }

  /// Leaves the result on the operand stack.
  [[gnu::noinline]] void finish() {
    flush_text();
    const int slots = classfile::slot_count(kinds_);
    require(slots <= most_slots);
    code_writer& code = output_.code();
    code.max_stack += static_cast<std::uint16_t>(slots);
    code.bytecode.patch_u2(kinds_operand_, code.pool.string(kinds_));
    const std::string descriptor = descriptor_of_kinds(concat({"(L", kinds_, ")L"}));
    output_.file.add_method(access::private_ | access::static_ | access::native, join_name, descriptor);
    code.invoke(opcode::invokestatic, output_.name, join_name, descriptor);
  }

 private:
  void flush_text() {
    if (text_.empty()) return;
    output_.push_text(text_);
    text_.clear();
    kinds_ += 'L';
  }

  adapter& output_;
  void (*convert_)(adapter&);
  std::size_t kinds_operand_;
  std::string kinds_;
  std::string text_;
};

/// `recipe` has the byte 1 for each argument, and 2 for each of `constants`.
[[gnu::cold]] inline linked_call link_concatenation(thread& self, const dynamic_site& site, std::string_view recipe,
                                                    std::span<const std::uint16_t> constants) {
  constexpr int most_argument_slots = 200;  // as StringConcatFactory documents
  require(resolve_types(self, site.caller, site.descriptor).back() == self.vm.known.string);
  require(classfile::shape_of(site.descriptor).parameter_slots <= most_argument_slots);
  adapter output{self, "java/lang/invoke/Concatenation"};
  code_writer& code = output.begin(site.descriptor);
  concatenation pieces{output, convert_as_concatenation};
  auto parameter = classfile::parameters{site.descriptor}.begin();
  int local = 0;
  for (const char& each : recipe) {
    if (each == 1) {
      require(parameter != std::default_sentinel);
      const char kind = classfile::kind_of(*parameter);
      pieces.add_value(*parameter, [&] { code.load(kind, local); });
      local += classfile::slots_of(kind);
      ++parameter;
    } else if (each == 2) {
      require(!constants.empty());
      pieces.add_text(site.pool().string(constants.front()));
      constants = constants.subspan(1);
    } else {
      pieces.add_text({&each, 1});
    }
  }
  require(parameter == std::default_sentinel && constants.empty());
  pieces.finish();
  code.return_('L');
  output.end();
  return {&output.define()};
}

}  // namespace polyjvm::jdk::invoke
