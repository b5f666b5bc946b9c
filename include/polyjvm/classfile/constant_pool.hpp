// The constant pool (JVMS 4.4), read in place.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "polyjvm/classfile/reader.hpp"

namespace polyjvm::classfile {

enum class tag : std::uint8_t {
  none = 0,  // index 0, an index out of range, or the second half of a long or double
  utf8 = 1,
  integer = 3,
  float_ = 4,
  long_ = 5,
  double_ = 6,
  class_ = 7,
  string = 8,
  field = 9,
  method = 10,
  interface_method = 11,
  name_and_type = 12,
  method_handle = 15,
  method_type = 16,
  dynamic = 17,
  invoke_dynamic = 18,
  module = 19,
  package = 20,
};

/// What a method handle does (JVMS 5.4.3.5).
enum class reference_kind : std::uint8_t {
  get_field = 1,
  get_static,
  put_field,
  put_static,
  invoke_virtual,
  invoke_static,
  invoke_special,
  new_invoke_special,
  invoke_interface,
};

struct signature {
  std::string_view name;
  std::string_view descriptor;
  bool operator==(const signature&) const = default;
};

struct member_reference : signature {
  std::uint16_t class_index;
};

struct dynamic_reference : signature {
  std::uint16_t bootstrap_index;
};

struct handle_reference {
  reference_kind kind;
  std::uint16_t member_index;
};

/// Only the entries' positions are stored; text stays in the class file, as modified UTF-8. Every accessor checks index
/// and tag, and throws `ClassFormatError`.
class constant_pool {
 public:
  constant_pool() = default;

  explicit constant_pool(reader& source) : start_(source.position()) {
    reader input = source;  // a local copy stays in registers
    offsets_.resize(input.u2());
    for (std::size_t index = 1; index < offsets_.size(); ++index) {
      offsets_[index] = static_cast<std::uint32_t>(input.position() - start_);
      const auto kind = static_cast<tag>(input.u1());
      input.take(kind == tag::utf8 ? input.u2() : size_of(kind));
      if ((kind == tag::long_ || kind == tag::double_) && ++index == offsets_.size()) invalid(index);
    }
    source = input;
  }

  std::size_t size() const { return offsets_.size(); }

  [[gnu::always_inline]] tag tag_at(std::size_t index) const {
    return index < size() && offsets_[index] != 0 ? static_cast<tag>(start_[offsets_[index]]) : tag::none;
  }

  std::string_view utf8(std::size_t index) const {
    const std::uint8_t* data = entry(index, tag::utf8);
    return as_text({data + 2, u2(data)});
  }

  std::string_view class_name(std::size_t index) const { return utf8(u2(entry(index, tag::class_))); }
  std::string_view string(std::size_t index) const { return utf8(u2(entry(index, tag::string))); }
  std::string_view method_type(std::size_t index) const { return utf8(u2(entry(index, tag::method_type))); }

  /// The bits of an integer, float, long or double.
  std::uint64_t number_bits(std::size_t index) const {
    const tag kind = tag_at(index);
    if (kind == tag::long_ || kind == tag::double_) return boost::endian::load_big_u64(entry(index, kind));
    return boost::endian::load_big_u32(entry(index, kind == tag::float_ ? kind : tag::integer));
  }

  signature name_and_type(std::size_t index) const {
    const std::uint8_t* data = entry(index, tag::name_and_type);
    return {utf8(u2(data)), utf8(u2(data + 2))};
  }

  /// A reference to a field, method or interface method.
  [[gnu::flatten]] member_reference member(std::size_t index) const {
    const tag kind = tag_at(index);
    const std::uint8_t* data = entry(index, kind == tag::field || kind == tag::interface_method ? kind : tag::method);
    return {name_and_type(u2(data + 2)), u2(data)};
  }

  /// A dynamically computed constant or call site.
  dynamic_reference dynamic(std::size_t index) const {
    const std::uint8_t* data = entry(index, tag_at(index) == tag::dynamic ? tag::dynamic : tag::invoke_dynamic);
    return {name_and_type(u2(data + 2)), u2(data)};
  }

  handle_reference method_handle(std::size_t index) const {
    const std::uint8_t* data = entry(index, tag::method_handle);
    return {static_cast<reference_kind>(data[0]), u2(data + 1)};
  }

  /// The first (0) or second (1) index in an entry of this kind, for those who remember facts about entries by index.
  std::uint16_t link(std::size_t index, tag kind, std::size_t position = 0) const {
    return u2(entry(index, kind) + 2 * position);
  }

 private:
  static std::uint16_t u2(const std::uint8_t* data) { return boost::endian::load_big_u16(data); }

  [[gnu::always_inline]] const std::uint8_t* entry(std::size_t index, tag expected) const {
    if (tag_at(index) != expected) invalid(index);
    return start_ + offsets_[index] + 1;
  }

  [[noreturn, gnu::cold, gnu::noinline]] static void invalid(std::size_t index) {
    throw_java(errors::class_format, {"Invalid constant pool index ", index});
  }

  static std::size_t size_of(tag kind) {
    switch (kind) {
      case tag::class_:
      case tag::string:
      case tag::method_type:
      case tag::module:
      case tag::package: return 2;
      case tag::method_handle: return 3;
      case tag::integer:
      case tag::float_:
      case tag::field:
      case tag::method:
      case tag::interface_method:
      case tag::name_and_type:
      case tag::dynamic:
      case tag::invoke_dynamic: return 4;
      case tag::long_:
      case tag::double_: return 8;
      default: throw_java(errors::class_format, {"Unknown constant tag ", static_cast<int>(kind)});
    }
  }

  const std::uint8_t* start_ = nullptr;
  std::vector<std::uint32_t> offsets_;
};

}  // namespace polyjvm::classfile
