// What the reports share: lines, columns, and the names of methods.
#pragma once

#include "polyjvm/classfile/printing.hpp"
#include "polyjvm/model/java_class.hpp"

namespace polyjvm::observe {

[[gnu::cold, gnu::noinline]] inline void add_line(std::string& text, text_pieces pieces) {
  text += classfile::printable(concat(pieces));
  text.erase(text.find_last_not_of(' ') + 1);
  text += '\n';
}

/// Appends to a list, with `separator` in front unless this is the first item.
[[gnu::cold, gnu::noinline]] inline void add_item(std::string& list, text_pieces item,
                                                  std::string_view separator = ", ") {
  if (!list.empty()) list += separator;
  list += concat(item);
}

[[gnu::cold, gnu::noinline]] inline std::string left_aligned(text_piece piece, std::size_t width) {
  std::string text = concat({piece});
  text.resize(std::max(text.size(), width), ' ');
  return text;
}

[[gnu::cold, gnu::noinline]] inline std::string right_aligned(text_piece piece, std::size_t width) {
  std::string text = concat({piece});
  return text.insert(0, width - std::min(text.size(), width), ' ');
}

/// `int a.B.m(long, char[])` or `int a.B.f`
[[gnu::cold, gnu::noinline]] inline std::string declaration_of(const member& declared) {
  const std::string name = concat({declared.owner->external_name(), ".", declared.name});
  if (!declared.descriptor.starts_with('(')) return concat({classfile::source_type(declared.descriptor), " ", name});
  std::string list;
  for (const std::string_view each : classfile::parameters{declared.descriptor})
    add_item(list, {classfile::source_type(each)});
  return concat({classfile::source_type(classfile::return_type(declared.descriptor)), " ", name, "(", list, ")"});
}

/// Of a method that is neither abstract nor native.
[[gnu::cold, gnu::noinline]] inline classfile::code_attribute code_of(const method& source) {
  return classfile::code_attribute{source.attributes.find(source.owner->file.pool, "Code").value_or(byte_span{})};
}

}  // namespace polyjvm::observe
