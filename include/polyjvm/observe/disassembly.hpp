// A class file as text: its constant pool, its members and their bytecode.
#pragma once

#include "polyjvm/observe/text.hpp"
#include "polyjvm/support/function_ref.hpp"

namespace polyjvm::observe {
namespace detail {

/// `names` has the word for each bit from the lowest, or `-`, each followed by a space.
[[gnu::cold]] inline std::string flag_words(unsigned flags, std::string_view names) {
  std::string words;
  for (; !names.empty(); flags >>= 1) {
    const std::string_view name = names.substr(0, names.find(' ') + 1);
    if ((flags & 1) != 0 && name != "- ") words += name;
    names.remove_prefix(name.size());
  }
  return words;
}

[[gnu::cold]] inline void add_heading(std::string& text, const classfile::class_file& file) {
  add_line(text, {flag_words(file.flags, "public - - - final - - - - - abstract - synthetic annotation enum "),
                  file.is_interface() ? "interface " : "class ", file.name()});
  if (file.super_index != 0) add_line(text, {"  extends ", file.pool.class_name(file.super_index)});
  for (const std::uint16_t each : file.interfaces) add_line(text, {"  implements ", file.pool.class_name(each)});
  add_line(text, {"  version ", file.major_version, ".", file.minor_version});
}

[[gnu::cold]] inline void add_constant_pool(std::string& text, const classfile::constant_pool& pool) {
  static constexpr std::array tag_names{"",
                                        "Utf8",
                                        "",
                                        "Integer",
                                        "Float",
                                        "Long",
                                        "Double",
                                        "Class",
                                        "String",
                                        "Fieldref",
                                        "Methodref",
                                        "InterfaceMethodref",
                                        "NameAndType",
                                        "",
                                        "",
                                        "MethodHandle",
                                        "MethodType",
                                        "Dynamic",
                                        "InvokeDynamic",
                                        "Module",
                                        "Package"};
  text += "\nconstant pool\n";
  for (std::size_t index = 1; index < pool.size(); ++index) {
    if (pool.tag_at(index) == classfile::tag::none) continue;
    add_line(text, {right_aligned(concat({"#", index}), 7), " ",
                    left_aligned(tag_names.at(static_cast<std::size_t>(pool.tag_at(index))), 19),
                    classfile::constant_text(pool, index)});
  }
}

[[gnu::cold]] inline void add_bootstrap_methods(std::string& text, const classfile::class_file& file) {
  const auto attribute = file.find_attribute("BootstrapMethods");
  if (!attribute) return;
  text += "\nbootstrap methods\n";
  classfile::reader input{*attribute};
  for (int index = 0, count = input.u2(); index < count; ++index) {
    add_line(text, {right_aligned(concat({"#", index}), 7), " ", classfile::constant_text(file.pool, input.u2())});
    for (const std::uint16_t each : classfile::read_indices(input))
      add_line(text, {"          ", classfile::constant_text(file.pool, each)});
  }
}

[[gnu::cold]] inline void add_code(std::string& text, const classfile::constant_pool& pool,
                                   const classfile::code_attribute& code) {
  add_line(text, {"  stack ", code.max_stack, ", locals ", code.max_locals});
  for (std::size_t pc = 0; pc < code.bytecode.size();) {
    const classfile::instruction each = classfile::decode(code.bytecode, pc);
    add_line(text, {right_aligned(each.pc, 7), " ", classfile::instruction_text(pool, code.bytecode, each.pc)});
    if (!is_switch(each.code)) continue;
    for (std::int32_t index = 0; index < each.extra; ++index) {
      const classfile::switch_case one = case_of(code.bytecode, each, index);
      add_line(text, {"          case ", one.key, ": ", one.target});
    }
    add_line(text, {"          default: ", each.operand});
  }
  for (std::size_t index = 0; index < code.handler_count(); ++index) {
    const classfile::exception_handler each = code.handler(index);
    add_line(text, {"  catch ", each.catch_type != 0 ? pool.class_name(each.catch_type) : "any", " from ",
                    each.start_pc, " to ", each.end_pc, " at ", each.handler_pc});
  }
}

}  // namespace detail

/// The file must have passed the format checks, but its code may be unverified. `add_ops` may append to the method at
/// each position.
[[gnu::cold]] inline std::string disassemble(const classfile::class_file& file,
                                             function_ref<void(std::string&, std::size_t position)> add_ops) {
  const classfile::constant_pool& pool = file.pool;
  std::string text;
  detail::add_heading(text, file);
  detail::add_constant_pool(text, pool);
  detail::add_bootstrap_methods(text, file);
  const auto add_member = [&](const char* kind, const classfile::member& each, std::string_view flags) {
    add_line(text, {kind, detail::flag_words(each.flags, flags), pool.utf8(each.name_index), ":",
                    pool.utf8(each.descriptor_index)});
  };
  if (!file.fields.empty()) text += '\n';
  for (const classfile::member& each : file.fields) {
    add_member("field ", each, "public private protected static final - volatile transient - - - - synthetic - enum ");
  }
  for (std::size_t position = 0; position < file.methods.size(); ++position) {
    text += '\n';
    add_member("method ", file.methods[position],
               "public private protected static final synchronized bridge varargs native - abstract strict synthetic ");
    const auto code = file.methods[position].attributes.find(pool, "Code");
    if (!code) continue;
    detail::add_code(text, pool, classfile::code_attribute{*code});
    add_ops(text, position);
  }
  return text;
}

}  // namespace polyjvm::observe
