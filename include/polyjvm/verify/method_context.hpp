// The method being verified: where the verifier stands, for errors, and how much work it has done.
#pragma once

#include "polyjvm/classfile/attributes.hpp"
#include "polyjvm/classfile/descriptor.hpp"

namespace polyjvm::verify::detail {

class method_context {
 public:
  method_context(const classfile::class_file& owner, const classfile::member& verified, byte_span code_bytes)
      : file(owner), pool(owner.pool), method(verified), code(code_bytes) {}

  std::string_view name() const { return pool.utf8(method.name_index); }

  [[noreturn, gnu::cold, gnu::noinline]] void fail(text_pieces cause, const char* error = errors::verify) const {
    const std::string_view descriptor = pool.utf8(method.descriptor_index);
    throw_java(error,
               {concat(cause), " in ", classfile::describe_method(file.name(), name(), descriptor), " at pc ", pc});
  }

  void require(bool holds, const char* otherwise) const {
    if (!holds) [[unlikely]] {
      fail_with(otherwise);
    }
  }

  /// Crafted code can make inference, or thousands of nested handlers, take polynomial time. It is refused after about
  /// a second's work; a step is about one comparison.
  void spend(std::size_t steps) {
    spent_ += steps;
    require(spent_ <= step_limit, too_complex);
  }

  static constexpr const char* too_complex = "Code too complex to verify";

  const classfile::class_file& file;
  const classfile::constant_pool& pool;
  const classfile::member& method;
  const classfile::code_attribute code;
  std::size_t pc = 0;

 private:
  static constexpr std::size_t step_limit = std::size_t{1} << 30;

  [[noreturn, gnu::cold, gnu::noinline]] void fail_with(const char* cause) const { fail({cause}); }

  std::size_t spent_ = 0;
};

}  // namespace polyjvm::verify::detail
