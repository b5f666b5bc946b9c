// Sites of ObjectMethods: the `equals`, `hashCode` and `toString` of a record.
#pragma once

#include "polyjvm/jdk/invoke/adapters/concatenation.hpp"
#include "polyjvm/jdk/library_state.hpp"

namespace polyjvm::jdk::invoke {

class record_writer {
 public:
  /// The bootstrap arguments are the record, the names of its components, and a getter for each.
  record_writer(thread& self, const dynamic_site& site)
      : self_(self), site_(site), record_(site.caller), output_(self, "java/lang/runtime/RecordMethod") {
    require(site.arguments.size() >= 2 && &resolve_class(self, record_, site.arguments[0]) == &record_);
    require(!record_.is_hidden);
    names_ = site.pool().string(site.arguments[1]);
    for (std::size_t index = 0; index < count(); ++index) resolve_type(self, record_, component(index).descriptor);
  }

  linked_call link() {
    output_.begin(site_.descriptor);
    if (site_.name == "equals") {
      write_equals();
    } else if (site_.name == "hashCode") {
      write_hash_code();
    } else {
      require(site_.name == "toString");
      write_to_string();
    }
    output_.end();
    return {&output_.define()};
  }

 private:
  std::size_t count() const { return site_.arguments.size() - 2; }

  [[gnu::noinline]] const field& component(std::size_t index) const {
    const classfile::handle_reference getter = site_.pool().method_handle(site_.arguments[index + 2]);
    require(getter.kind == reference_kind::get_field);
    const field& found = resolve_field(self_, record_, getter.member_index);
    require(found.owner == &record_ && !found.is_static());
    return found;
  }

  void require_descriptor(std::string_view rest) const {
    require(site_.descriptor == concat({"(", record_.descriptor(), rest}));
  }

  void push(const field& value, int local = 0) {
    output_.code().load('L', local);
    output_.read(value);
  }

  /// Returns `result` unless the branch is taken.
  [[gnu::noinline]] void return_unless(opcode branch, opcode result = opcode::iconst_0) {
    code_writer& code = output_.code();
    const std::uint16_t onward = code.branch_forward(branch);
    code.emit(result).return_('Z').land(onward);
  }

  /// Compares the two values on the operand stack, and returns the branch that is taken if they are equal.
  opcode compare(const field& value) {
    if (value.kind == 'L') {
      output_.call("java/util/Objects", "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z");
      return opcode::ifne;
    }
    if (value.kind == 'J') {
      output_.code().emit(opcode::lcmp);
    } else if (value.kind == 'F' || value.kind == 'D') {
      output_.call(reflect::box_name(value.kind), "compare", concat({"(", value.descriptor, value.descriptor, ")I"}));
    } else {
      return opcode::if_icmpeq;
    }
    return opcode::ifeq;
  }

  /// The library compares the last component first, and a component's `equals` can tell.
  void write_equals() {
    require_descriptor("Ljava/lang/Object;)Z");
    code_writer& code = output_.code().load('L', 0).load('L', 1);
    return_unless(opcode::if_acmpne, opcode::iconst_1);
    code.load('L', 1).emit(opcode::instanceof, output_.class_constant(record_));
    return_unless(opcode::ifne);
    for (std::size_t index = count(); index-- > 0;) {
      push(component(index), 0);
      push(component(index), 1);
      return_unless(compare(component(index)));
    }
    code.emit(opcode::iconst_1).return_('Z');
  }

  void write_hash_code() {
    require_descriptor(")I");
    code_writer& code = output_.code();
    if (count() == 0) code.emit(opcode::iconst_0);
    for (std::size_t index = 0; index < count(); ++index) {
      const field& value = component(index);
      if (index != 0) code.emit(opcode::bipush, 31).emit(opcode::imul);
      push(value);
      if (value.kind == 'L') {
        output_.call("java/util/Objects", "hashCode", "(Ljava/lang/Object;)I");
      } else if (std::string_view{"ZJFD"}.find(value.kind) != std::string_view::npos) {
        output_.call(reflect::box_name(value.kind), "hashCode", concat({"(", value.descriptor, ")I"}));
      }
      if (index != 0) code.emit(opcode::iadd);
    }
    code.return_('I');
  }

  static void convert_as_format(adapter& target) {
    target.call("java/util/Objects", "toString", "(Ljava/lang/Object;)Ljava/lang/String;");
  }

  void write_to_string() {
    require_descriptor(")Ljava/lang/String;");
    const bool concatenates =
        library_of(self_).image.mentions("java/lang/runtime/ObjectMethods", "StringConcatFactory");
    concatenation pieces{output_, concatenates ? convert_as_concatenation : convert_as_format};
    pieces.add_text(symbol_of(self_, call_on<ref>(self_, "getSimpleName", "()Ljava/lang/String;", {record_})));
    pieces.add_text("[");
    std::string listed;
    for (std::size_t index = 0; index < count(); ++index) {
      const field& value = component(index);
      listed += concat({index != 0 ? ";" : "", value.name});
      pieces.add_text(concat({index != 0 ? ", " : "", value.name, "="}));
      pieces.add_value(value.descriptor, [&] { push(value); });
    }
    require(listed == names_);
    pieces.add_text("]");
    pieces.finish();
    output_.code().return_('L');
  }

  thread& self_;
  const dynamic_site& site_;
  java_class& record_;
  std::string_view names_;
  adapter output_;
};

[[gnu::cold]] inline linked_call link_record_method(thread& self, const dynamic_site& site) {
  return record_writer{self, site}.link();
}

}  // namespace polyjvm::jdk::invoke
