// The values of locals and operand stacks as text.
#pragma once

#include <map>

#include "polyjvm/observe/text.hpp"
#include "polyjvm/runtime/allocation.hpp"

namespace polyjvm::observe {

/// Objects are numbered as they are first shown. An address would change at a collection, and asking for an identity
/// hash would change the hashes that the program gets. For one thread at a time.
class value_printer {
 public:
  /// A long or double is shown once, though it takes two slots.
  [[gnu::cold]] std::string list(thread& self, std::span<const typed_slot> slots) {
    std::string items;
    for (std::size_t index = 0; index < slots.size();
         index += static_cast<std::size_t>(classfile::slots_of(slots[index].kind))) {
      add_item(items, {text(self, slots[index])});
    }
    return concat({"[", items, "]"});
  }

  [[gnu::cold]] std::string text(thread& self, typed_slot value) {
    if (value.kind == 0) return "-";
    if (value.kind != 'L') return classfile::number_text(value.kind, value.bits);
    const handle_scope scope{self};
    const ref target{self, from_slot<reference>(value.bits)};
    if (!target) return "null";
    const well_known& known = self.vm.known;
    if (&target.type() == known.class_) return simple_name(target.as_class()) + ".class";
    if (&target.type() == known.string && target.get<ref>(known.string_value)) return quoted(text_of(self, target));
    std::string name = simple_name(target.type());
    if (target.type().is_array()) name.insert(name.find('[') + 1, std::to_string(target.length()));
    return concat({name, "#", number_of(self.vm, target)});
  }

 private:
  struct numbered {
    reference* cell;  // weak
    std::uint64_t number;
  };

  static std::string simple_name(const java_class& type) {
    if (type.is_array()) return simple_name(*type.component) + "[]";
    const std::string_view name = type.is_hidden ? type.name.substr(0, type.name.rfind('+')) : type.name;
    return std::string{name.substr(name.rfind('/') + 1)};
  }

  static std::string quoted(std::string_view text) {
    constexpr std::size_t longest = 24;
    const std::u16string units = classfile::decode_text(text);
    return concat({"\"", classfile::encode_text(units.substr(0, longest), classfile::encoding::utf8),
                   units.size() > longest ? "\"..." : "\""});
  }

  std::uint64_t number_of(runtime& vm, ref target) {
    const auto usage = vm.heap.usage();
    const std::uint64_t collections = usage.young_collections + usage.full_collections;
    if (std::exchange(collections_, collections) != collections) follow_moves(vm);
    numbered& entry = by_place_[target.value()];
    if (entry.cell == nullptr) entry = {vm.weak_globals.add(target), ++objects_shown_};
    return entry.number;
  }

  void follow_moves(runtime& vm) {
    for (const auto& [place, each] : std::exchange(by_place_, {})) {
      if (*each.cell != reference::null) {
        by_place_[*each.cell] = each;
      } else {
        vm.weak_globals.remove(each.cell);
      }
    }
  }

  std::map<reference, numbered> by_place_;
  std::uint64_t objects_shown_ = 0;
  std::uint64_t collections_ = 0;
};

}  // namespace polyjvm::observe
