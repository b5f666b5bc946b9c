// Which types can be assigned to which (JVMS 6.5, `checkcast`), in constant time.
//
// Each class keeps all its supertypes in a hash table that is at most half full. The table of an array type holds only
// itself, Object, Cloneable and Serializable: the other supertypes follow from the component types, and may not exist.
#pragma once

#include "polyjvm/model/java_class.hpp"

namespace polyjvm {

[[gnu::always_inline]] inline std::uint32_t supertype_hash(class_id id) {
  return static_cast<std::uint32_t>(id) * 0x9E3779B1U >> 14;
}

/// Exact unless `super` is an array of references.
[[gnu::always_inline]] inline bool lists_supertype(const java_class& type, class_id super) {
  for (std::uint32_t place = supertype_hash(super);; ++place) {
    const class_id entry = type.supertypes[place & type.supertype_mask];
    if (entry == super) return true;
    if (entry == class_id::none) return false;
  }
}

/// Whether one comparison, `display[super.depth] == super.id()`, finds the subtypes of `super`.
inline bool is_in_display(const java_class& super) {
  return !super.is_interface() && super.element_kind != 'L' && super.depth < java_class::display_size;
}

inline bool is_subtype(const java_class& type, const java_class& super) {
  if (type.element_kind == 'L' && super.element_kind == 'L') return is_subtype(*type.component, *super.component);
  return lists_supertype(type, super.id());
}

/// Fills the tables above, and `all_interfaces`, from `super` and `interfaces`.
inline void record_supertypes(java_class& type) {
  if (type.super != nullptr) {
    type.depth = type.super->depth + 1;
    type.display = type.super->display;
    type.all_interfaces = type.super->all_interfaces;
  }
  if (is_in_display(type)) type.display.at(type.depth) = type.id();

  std::size_t most = type.depth + 1 + type.all_interfaces.size();
  for (const java_class* direct : type.interfaces) most += 1 + direct->all_interfaces.size();
  type.supertypes.resize(std::bit_ceil(2 * most));
  type.supertype_mask = static_cast<std::uint32_t>(type.supertypes.size() - 1);
  const auto add = [&](const java_class* super) {
    std::uint32_t place = supertype_hash(super->id());
    for (; type.supertypes[place & type.supertype_mask] != class_id::none; ++place) {
      if (type.supertypes[place & type.supertype_mask] == super->id()) return false;
    }
    type.supertypes[place & type.supertype_mask] = super->id();
    return true;
  };

  for (const java_class* each = &type; each != nullptr; each = each->super) add(each);
  for (const java_class* inherited : type.all_interfaces) add(inherited);
  for (java_class* direct : type.interfaces) {
    for (java_class* indirect : direct->all_interfaces) {
      if (add(indirect)) type.all_interfaces.push_back(indirect);
    }
    if (add(direct)) type.all_interfaces.push_back(direct);
  }
}

}  // namespace polyjvm
