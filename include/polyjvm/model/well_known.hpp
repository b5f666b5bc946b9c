// The classes and field offsets that the lower layers need. `jdk/` fills them in as the classes load.
#pragma once

#include <array>
#include <cstdint>

#include "polyjvm/model/java_class.hpp"

namespace polyjvm {

struct well_known {
  java_class* object = nullptr;
  java_class* class_ = nullptr;
  java_class* string = nullptr;
  java_class* cloneable = nullptr;
  java_class* serializable = nullptr;
  java_class* object_array = nullptr;
  java_class* byte_array = nullptr;
  std::array<java_class*, classfile::primitive_kinds.size()> primitives{};

  std::uint32_t string_value = 0;   // a byte[]
  std::uint32_t string_coder = 0;   // a byte: 0 for Latin-1, 1 for UTF-16
  std::uint32_t class_loader = 0;   // in a mirror
  std::uint32_t loader_record = 0;  // in a ClassLoader: the address of the runtime's record
  std::uint32_t referent = 0;
  std::uint32_t reference_next = 0;
  std::uint32_t reference_discovered = 0;
  std::uint32_t handle_form = 0;  // the way from a method handle to its method: form.vmentry.vmtarget
  std::uint32_t form_entry = 0;
  std::uint32_t member_target = 0;  // in a MemberName: the address of its field or method
  std::uint32_t member_site = 0;    // in the MemberName of a virtual or interface method: that of an indirect site

  java_class& primitive(char kind) const { return *primitives.at(classfile::primitive_kinds.find(kind)); }
};

}  // namespace polyjvm
