// Access and property flags (JVMS 4.1, 4.5, 4.6).
#pragma once

#include <cstdint>

namespace polyjvm {

namespace access {
inline constexpr std::uint16_t public_ = 0x0001;
inline constexpr std::uint16_t private_ = 0x0002;
inline constexpr std::uint16_t protected_ = 0x0004;
inline constexpr std::uint16_t static_ = 0x0008;
inline constexpr std::uint16_t final_ = 0x0010;
inline constexpr std::uint16_t super = 0x0020;
inline constexpr std::uint16_t synchronized = 0x0020;
inline constexpr std::uint16_t volatile_ = 0x0040;
inline constexpr std::uint16_t bridge = 0x0040;
inline constexpr std::uint16_t transient = 0x0080;
inline constexpr std::uint16_t varargs = 0x0080;
inline constexpr std::uint16_t native = 0x0100;
inline constexpr std::uint16_t interface = 0x0200;
inline constexpr std::uint16_t abstract = 0x0400;
inline constexpr std::uint16_t strict = 0x0800;
inline constexpr std::uint16_t synthetic = 0x1000;
inline constexpr std::uint16_t annotation = 0x2000;
inline constexpr std::uint16_t enum_ = 0x4000;
inline constexpr std::uint16_t module = 0x8000;
}  // namespace access

struct access_flags {
  std::uint16_t flags = 0;

  bool has(unsigned any_of) const { return (flags & any_of) != 0; }
  bool is_public() const { return has(access::public_); }
  bool is_private() const { return has(access::private_); }
  bool is_protected() const { return has(access::protected_); }
  bool is_static() const { return has(access::static_); }
  bool is_final() const { return has(access::final_); }
  bool is_abstract() const { return has(access::abstract); }
  bool is_interface() const { return has(access::interface); }
  bool is_native() const { return has(access::native); }
};

}  // namespace polyjvm
