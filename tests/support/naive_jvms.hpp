// JVMS 5.4.3.3 to 5.4.6 and the checks of 6.5, clause by clause and with no thought for speed. It is the oracle for
// model/, so it uses none of its functions or tables: only each class's name, loader, direct supertypes and methods.
#pragma once

#include <algorithm>
#include <polyjvm/model/java_class.hpp>
#include <set>
#include <string_view>
#include <vector>

namespace naive {

using polyjvm::java_class;
using polyjvm::method;

inline void collect_supertypes(const java_class& type, std::set<const java_class*>& found) {
  if (type.super != nullptr && found.insert(type.super).second) collect_supertypes(*type.super, found);
  for (const java_class* each : type.interfaces) {
    if (found.insert(each).second) collect_supertypes(*each, found);
  }
}

inline std::set<const java_class*> proper_supertypes(const java_class& type) {
  std::set<const java_class*> found;
  collect_supertypes(type, found);
  return found;
}

inline bool inherits_from(const java_class& type, const java_class& super) {
  return proper_supertypes(type).contains(&super);
}

inline bool is_a(const java_class& type, const java_class& super) {
  return &type == &super || inherits_from(type, super);
}

/// All methods in these tests have the same descriptor.
inline const method* declaration(const java_class& type, std::string_view name) {
  for (const method& each : type.methods) {
    if (each.name == name) return &each;
  }
  return nullptr;
}

inline bool share_package(const java_class& one, const java_class& other) {
  const auto package = [](std::string_view name) { return name.substr(0, name.rfind('/') + 1); };
  return one.loader == other.loader && package(one.name) == package(other.name);
}

/// 5.4.5
inline bool can_override(const method& lower, const method& upper) {
  if (lower.is_static() || upper.is_static() || lower.is_private()) return false;
  if (upper.is_public() || upper.is_protected()) return true;
  if (upper.is_private()) return false;
  if (share_package(*lower.owner, *upper.owner)) return true;
  for (const java_class* between = lower.owner->super; between != nullptr; between = between->super) {
    const method* middle = declaration(*between, upper.name);
    if (middle == nullptr || !inherits_from(*between, *upper.owner)) continue;
    if (naive::can_override(lower, *middle) && naive::can_override(*middle, upper)) return true;
  }
  return false;
}

/// 5.4.3.3
inline std::vector<const method*> superinterface_methods(const java_class& type, std::string_view name) {
  std::vector<const method*> found;
  for (const java_class* each : proper_supertypes(type)) {
    const method* declared = each->is_interface() ? declaration(*each, name) : nullptr;
    if (declared != nullptr && !declared->is_private() && !declared->is_static()) found.push_back(declared);
  }
  return found;
}

/// The maximally-specific superinterface methods that are not abstract.
inline std::vector<const method*> specific_defaults(const java_class& type, std::string_view name) {
  const std::vector<const method*> all = superinterface_methods(type, name);
  std::vector<const method*> found;
  for (const method* each : all) {
    const auto is_more_specific = [&](const method* other) { return inherits_from(*other->owner, *each->owner); };
    if (!each->is_abstract() && std::ranges::none_of(all, is_more_specific)) found.push_back(each);
  }
  return found;
}

/// 5.4.3.3 and 5.4.3.4: all the methods that look-up is allowed to find.
inline std::vector<const method*> resolutions(const java_class& type, std::string_view name) {
  for (const java_class* each = &type; each != nullptr; each = each->super) {
    const method* declared = declaration(*each, name);
    if (declared == nullptr) continue;
    if (!type.is_interface() || each == &type || (declared->is_public() && !declared->is_static())) return {declared};
  }
  const std::vector<const method*> defaults = specific_defaults(type, name);
  return defaults.size() == 1 ? defaults : superinterface_methods(type, name);
}

/// 5.4.6
inline const method* select(const java_class& receiver, const method& resolved) {
  if (resolved.is_private()) return &resolved;
  for (const java_class* each = &receiver; each != nullptr; each = each->super) {
    const method* declared = declaration(*each, resolved.name);
    if (declared != nullptr && naive::can_override(*declared, resolved)) return declared;
  }
  const std::vector<const method*> defaults = specific_defaults(receiver, resolved.name);
  return defaults.size() == 1 ? defaults.front() : nullptr;
}

struct outcome {
  const method* target = nullptr;
  std::string_view error{};
};

/// 6.5, `invokevirtual` and `invokeinterface`.
inline outcome invoke(const java_class& receiver, const java_class& referenced, const method& resolved) {
  const method* selected = select(receiver, resolved);
  if (referenced.is_interface()) {
    if (!is_a(receiver, referenced)) return {.error = "java/lang/IncompatibleClassChangeError"};
    if (selected != nullptr && !selected->is_public() && !selected->is_private()) {
      return {.error = "java/lang/IllegalAccessError"};
    }
  }
  if (selected != nullptr && !selected->is_abstract()) return {selected};
  if (selected == nullptr && specific_defaults(receiver, resolved.name).size() > 1) {
    return {.error = "java/lang/IncompatibleClassChangeError"};
  }
  return {.error = "java/lang/AbstractMethodError"};
}

}  // namespace naive
