#pragma once

#include <boost/endian/conversion.hpp>
#include <cstdint>

#include "polyjvm/classfile/error.hpp"
#include "polyjvm/support/memory.hpp"

namespace polyjvm::classfile {

/// Reads big-endian values from a range of bytes, and throws `ClassFormatError` at its end.
class reader {
 public:
  explicit reader(byte_span bytes) : next_(bytes.data()), end_(bytes.data() + bytes.size()) {}

  [[gnu::always_inline]] std::uint8_t u1() { return *advance(1); }
  [[gnu::always_inline]] std::uint16_t u2() { return boost::endian::load_big_u16(advance(2)); }
  [[gnu::always_inline]] std::uint32_t u4() { return boost::endian::load_big_u32(advance(4)); }
  std::int8_t s1() { return static_cast<std::int8_t>(u1()); }
  std::int16_t s2() { return static_cast<std::int16_t>(u2()); }
  std::int32_t s4() { return static_cast<std::int32_t>(u4()); }
  [[gnu::always_inline]] byte_span take(std::size_t size) { return {advance(size), size}; }

  const std::uint8_t* position() const { return next_; }
  std::size_t remaining() const { return static_cast<std::size_t>(end_ - next_); }
  bool at_end() const { return next_ == end_; }

 private:
  [[gnu::always_inline]] const std::uint8_t* advance(std::size_t size) {
    if (size > remaining()) truncated();
    next_ += size;
    return next_ - size;
  }

  [[noreturn, gnu::cold, gnu::noinline]] static void truncated() {
    throw_java(errors::class_format, {"Truncated class file"});
  }

  const std::uint8_t* next_;
  const std::uint8_t* end_;
};

}  // namespace polyjvm::classfile
