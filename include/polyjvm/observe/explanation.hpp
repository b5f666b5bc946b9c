// How a linked class lies in memory: its fields, and the tables that the dispatch policy has built for it.
#pragma once

#include <map>

#include "polyjvm/interpreter/engine.hpp"
#include "polyjvm/observe/text.hpp"

namespace polyjvm::observe {

class explanation {
 public:
  explanation(const java_class& type, const interpreter::engine& policies)
      : type_(type),
        tables_(policies.list_tables(type)),
        bytes_(policies.class_data_size + policies.table_bytes(type)) {
    if (type.super != nullptr) inherited_ = policies.list_tables(*type.super);
    for (const java_class* each = &type; each != nullptr; each = each->super) {
      for (const field& declared : each->fields) {
        if (!declared.is_static() || each == &type)
          fields_.emplace(std::pair{declared.is_static(), declared.offset}, &declared);
      }
    }
  }

  [[gnu::cold]] std::string as_text(std::string_view policy) const {
    std::string text;
    std::string interfaces;
    for (const java_class* each : type_.interfaces) add_item(interfaces, {each->external_name()});
    const bool extends = type_.super != nullptr && !type_.is_interface();
    add_line(text, {type_.is_interface() ? "interface " : "class ", type_.external_name(),
                    extends ? " extends " + type_.super->external_name() : "",
                    interfaces.empty()     ? ""
                    : type_.is_interface() ? " extends "
                                           : " implements ",
                    interfaces});
    add_fields(text);
    for (const dispatch::table_listing& table : tables_) {
      text += '\n';
      add_line(text, {table.name});
      for (const entry& each : table.entries) {
        add_line(text,
                 {right_aligned(each.slot, 6), "  ", left_aligned(origin_of(table, each), 12), target_text(each)});
      }
    }
    text += '\n';
    add_line(text, {"the policy ", policy, " keeps ", bytes_, " bytes for this class",
                    tables_.empty() ? ", and lists no table" : ""});
    return text;
  }

  /// For Graphviz: an instance, its class's tables, and the classes whose methods those point to.
  [[gnu::cold]] std::string as_dot() const {
    std::string text =
        "digraph explanation {\n  rankdir=LR\n  ranksep=1.2\n  node [shape=plain fontname=Helvetica fontsize=11]\n  "
        "edge [color=gray45 arrowsize=0.6]\n";
    std::string cells = row("type", "0: header");
    for (const auto& [place, each] : fields_) {
      if (!each->is_static()) cells += row("", concat({each->offset, ": ", declaration_of(*each)}));
    }
    if (has_instances()) add_node(text, "instance", "instance", cells);
    if (has_instances()) text += "  instance:type -> type\n";
    add_node(text, "type", type_.external_name(), "");
    std::map<std::string, std::string> methods_by_owner;
    for (std::size_t number = 0; number < tables_.size(); ++number) add_table(text, number, methods_by_owner);
    for (const auto& [owner, rows] : methods_by_owner) add_node(text, node_of(owner), "methods of " + owner, rows);
    return text + "}\n";
  }

 private:
  using entry = dispatch::table_listing::entry;

  bool has_instances() const { return !type_.is_interface() && !type_.is_array(); }

  [[gnu::cold]] void add_fields(std::string& text) const {
    if (has_instances()) {
      text += concat({"\ninstance of ", type_.instance_size, " bytes\n"});
      add_line(text,
               {"     0  ", left_aligned(concat({sizeof(object), " bytes"}), 12), "header: class, monitor and hash"});
    }
    for (bool is_static = false; const auto& [place, each] : fields_) {
      if (std::exchange(is_static, each->is_static()) != each->is_static())
        text += "\nstatic fields, in the Class object\n";
      const std::uint32_t size = size_of_kind(each->kind);
      add_line(text,
               {right_aligned(each->offset, 6), "  ", left_aligned(concat({size, size == 1 ? " byte" : " bytes"}), 12),
                declaration_of(*each), each->is_injected ? " (the VM's own)" : ""});
    }
  }

  /// Compares the entry with the one that serves the same calls in the superclass's table of that name.
  [[gnu::cold]] std::string_view origin_of(const dispatch::table_listing& table, const entry& own) const {
    for (const dispatch::table_listing& above : inherited_) {
      if (above.name != table.name) continue;
      const auto* best = static_cast<const entry*>(nullptr);
      for (const entry& each : above.entries) {
        if (each.declared == own.declared || (best == nullptr && selects_alike(*own.declared, *each.declared)))
          best = &each;
      }
      if (best != nullptr) return best->target == own.target ? "inherited" : "overridden";
    }
    return "new";
  }

  [[gnu::cold]] static std::string target_text(const entry& each) {
    if (each.target == nullptr) return concat({"(a call throws), for ", declaration_of(*each.declared)});
    return concat({declaration_of(*each.target),
                   each.target != each.declared ? ", for " + each.declared->owner->external_name() : ""});
  }

  [[gnu::cold]] void add_table(std::string& text, std::size_t number,
                               std::map<std::string, std::string>& methods_by_owner) const {
    const std::string node = concat({"table", number});
    std::string cells;
    std::string edges = concat({"  type -> ", node, ":title\n"});
    for (int position = 0; const entry& each : tables_[number].entries) {
      const std::string port = concat({"entry", position++});
      const std::string_view origin = origin_of(tables_[number], each);
      cells +=
          row(port,
              concat({each.slot, ": ", each.declared->name, " (", origin, each.target == nullptr ? ", throws)" : ")"}),
              origin == "new"          ? "#d9f0d3"
              : origin == "overridden" ? "#fee0b6"
                                       : "white");
      if (each.target == nullptr) continue;
      const std::string owner = each.target->owner->external_name();
      const std::string target = concat({"method", each.target->owner->methods.position_of(*each.target)});
      const std::string target_row = row(target, declaration_of(*each.target));
      std::string& rows = methods_by_owner[owner];
      if (rows.find(target_row) == std::string::npos) rows += target_row;
      edges += concat({"  ", node, ":", port, ":e -> ", node_of(owner), ":", target, ":w\n"});
    }
    add_node(text, node, tables_[number].name, cells);
    text += edges;
  }

  [[gnu::cold]] static std::string escaped(std::string_view text) {
    std::string result;
    for (const char each : classfile::printable(text)) {
      const bool is_special = std::string_view{"<>&\"\\[]"}.find(each) != std::string_view::npos;
      result += is_special ? concat({"&#", int{each}, ";"}) : std::string{each};
    }
    return result;
  }

  static std::string node_of(std::string_view owner) { return concat({"\"class ", escaped(owner), "\""}); }

  [[gnu::cold]] static std::string row(std::string_view port, std::string_view label,
                                       std::string_view colour = "white") {
    return concat({R"(    <tr><td align="left" port=")", port, R"(" bgcolor=")", colour, R"(">)", escaped(label),
                   "</td></tr>\n"});
  }

  [[gnu::cold]] static void add_node(std::string& text, std::string_view node, std::string_view title,
                                     std::string_view rows) {
    text += concat({"  ", node, R"( [label=<<table border="0" cellborder="1" cellspacing="0">)", "\n",
                    row("title", title, "gray85"), rows, "  </table>>]\n"});
  }

  const java_class& type_;
  dispatch::table_listings tables_;
  dispatch::table_listings inherited_;
  std::size_t bytes_;
  std::map<std::pair<bool, std::uint32_t>, const field*> fields_;  // those of an instance first, by offset
};

}  // namespace polyjvm::observe
