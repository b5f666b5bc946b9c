// The legal combinations of access flags. A flag that a version does not define yet is ignored.
#pragma once

#include <bit>

#include "polyjvm/classfile/class_file.hpp"

namespace polyjvm::verify::detail {

inline constexpr unsigned visibility_flags = access::public_ | access::private_ | access::protected_;

inline bool has_one_visibility(access_flags member) { return std::popcount(member.flags & visibility_flags) <= 1; }

/// JVMS 4.1
inline bool are_legal_class_flags(access_flags type, int version) {
  const bool is_abstract = type.is_abstract() || (type.is_interface() && version < 50);
  if (is_abstract && type.is_final()) return false;
  if (!type.is_interface()) return version < 49 || !type.has(access::annotation);
  return is_abstract && (version < 49 || !type.has(access::super | access::enum_));
}

/// JVMS 4.5
inline bool are_legal_field_flags(access_flags field, const classfile::class_file& owner) {
  if (!has_one_visibility(field) || (field.is_final() && field.has(access::volatile_))) return false;
  if (!owner.is_interface()) return true;
  return field.is_public() && field.is_static() && field.is_final() && !field.has(access::transient) &&
         (owner.major_version < 49 || !field.has(access::enum_));
}

inline bool are_legal_abstract_flags(access_flags method, int version) {
  if (method.has(access::final_ | access::native | access::private_ | access::static_)) return false;
  if (version < 49) return true;
  return !method.has(access::synchronized) && (version >= 61 || !method.has(access::strict));
}

/// JVMS 4.6
inline bool are_legal_method_flags(access_flags method, std::string_view name, const classfile::class_file& owner) {
  const int version = owner.major_version;
  if (name == "<clinit>") return method.is_static();
  if (!has_one_visibility(method)) return false;
  if (method.is_abstract() && !are_legal_abstract_flags(method, version)) return false;
  constexpr unsigned only_in_classes = access::final_ | access::synchronized | access::native;
  if (name == "<init>") {
    return !owner.is_interface() && !method.has(only_in_classes | access::static_ | access::abstract) &&
           (version < 49 || !method.has(access::bridge));
  }
  if (!owner.is_interface()) return true;
  if (version < 52) return method.is_public() && method.is_abstract();
  return method.has(access::public_ | access::private_) && !method.has(only_in_classes);
}

}  // namespace polyjvm::verify::detail
