// Bytecode verification (JVMS 4.10).
#pragma once

#include "polyjvm/verify/hierarchy.hpp"
#include "polyjvm/verify/type_checker.hpp"
#include "polyjvm/verify/type_inference.hpp"

namespace polyjvm::verify {

namespace detail {

template <class Analysis>
void verify_methods(const classfile::class_file& file, class_context& owner) {
  for (const classfile::member& method : file.methods) {
    const auto code = method.attributes.find(file.pool, "Code");
    if (!code) continue;
    method_context context{file, method, *code};
    Analysis{owner, context}.run();
  }
}

}  // namespace detail

/// Verifies a class that has passed `check_format` and whose superclasses are loaded. Throws `VerifyError`, or
/// `ClassFormatError` for a malformed stack map or a table that splits an instruction; what `classes` throws passes
/// through. Up to version 50, dead code is known to decode and to have valid operands, but may be ill-typed.
inline void verify_class(const classfile::class_file& file, hierarchy& classes) {
  constexpr int first_with_stack_maps = 50;  // which may still be missing or wrong in that version
  detail::class_context owner{file, classes};
  if (file.major_version >= first_with_stack_maps) {
    try {
      return detail::verify_methods<detail::type_checker>(file, owner);
    } catch (const java_error& error) {
      const bool is_rejection = error.type() == errors::verify || error.type() == errors::class_format;
      if (file.major_version > first_with_stack_maps || !is_rejection) throw;
    }
  }
  detail::verify_methods<detail::type_inference>(file, owner);
}

}  // namespace polyjvm::verify
