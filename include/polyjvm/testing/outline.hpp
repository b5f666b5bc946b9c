// A hierarchy as plain data, which can be edited, printed and defined again.
#pragma once

#include <algorithm>

#include "polyjvm/testing/hierarchy.hpp"

namespace polyjvm::testing {

/// A class whose supertypes are given by name.
struct class_outline {
  std::string name;
  unsigned flags = access::public_;
  std::string super = "java/lang/Object";
  std::vector<std::string> interfaces{};
  std::vector<method_sketch> methods{};
  std::size_t loader = 0;
};

/// Each class comes after its supertypes, and no two have the same name.
using outline = std::vector<class_outline>;

inline class_outline outline_of(const hierarchy& classes, const java_class& type) {
  class_outline made{std::string{type.name}, type.flags, std::string{type.super->name}};
  made.loader = classes.loader_number(type);
  for (const java_class* each : type.interfaces) made.interfaces.emplace_back(each->name);
  for (const method& each : type.methods) {
    made.methods.push_back({std::string{each.name}, each.flags, std::string{each.descriptor}});
  }
  return made;
}

inline java_class& define(hierarchy& classes, const class_outline& type) {
  class_sketch sketch{.name = type.name,
                      .flags = type.flags,
                      .super = &classes.named(type.super),
                      .methods = type.methods,
                      .loader = type.loader};
  for (const std::string& each : type.interfaces) sketch.interfaces.push_back(&classes.named(each));
  return classes.define(sketch);
}

namespace detail {

inline std::string modifiers(unsigned flags) {
  const auto word = [&](unsigned flag, const char* text) { return (flags & flag) != 0 ? text : ""; };
  return concat({word(access::public_, "public "), word(access::protected_, "protected "),
                 word(access::private_, "private "), word(access::static_, "static "),
                 word(access::abstract, "abstract ")});
}

}  // namespace detail

/// One line that looks like Java.
inline std::string to_string(const class_outline& type) {
  const bool is_interface = (type.flags & access::interface) != 0;
  std::string text = is_interface ? "interface " : detail::modifiers(type.flags & access::abstract) + "class ";
  text += classfile::dotted(type.name);
  if (type.super != "java/lang/Object") text += " extends " + classfile::dotted(type.super);
  const char* separator = is_interface ? " extends " : " implements ";
  for (const std::string& each : type.interfaces) text += std::exchange(separator, ", ") + classfile::dotted(each);
  text += " {";
  for (const method_sketch& each : type.methods) {
    text +=
        concat({" ", detail::modifiers(each.flags), each.name, (each.flags & access::abstract) != 0 ? "();" : "() {}"});
  }
  return concat({text, " }", type.loader != 0 ? concat({"  // in loader ", type.loader}) : ""});
}

/// All outlines that lack just one class, one method or one of a class's interfaces; the boldest cuts come first.
inline std::vector<outline> reductions_of(const outline& whole) {
  std::vector<outline> reduced;
  const auto erase_at = [](auto& list, std::size_t index) {
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
  };
  for (std::size_t index = whole.size(); index-- > 0;) {
    erase_at(reduced.emplace_back(whole), index);
    for (class_outline& each : reduced.back()) {
      if (each.super == whole[index].name) each.super = whole[index].super;
      std::erase(each.interfaces, whole[index].name);
    }
  }
  for (std::size_t index = 0; index < whole.size(); ++index) {
    for (std::size_t part = 0; part < whole[index].methods.size(); ++part) {
      erase_at(reduced.emplace_back(whole)[index].methods, part);
    }
    for (std::size_t part = 0; part < whole[index].interfaces.size(); ++part) {
      erase_at(reduced.emplace_back(whole)[index].interfaces, part);
    }
  }
  return reduced;
}

}  // namespace polyjvm::testing
