// Socket addresses, and their translation to and from java.net's.
#pragma once

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "polyjvm/jdk/os/java_values.hpp"

namespace polyjvm::jdk::net {

inline constexpr const char* socket_exception = "java/net/SocketException";

/// An address of any family, with the size that the socket calls take or fill in.
struct socket_address {
  socket_address() = default;

  /// From the 4 or 16 bytes of an internet address.
  [[gnu::noinline]] socket_address(std::string_view bytes, int port, int scope = 0) {
    const bool is_short = bytes.size() == sizeof(in_addr);
    v4.sin_family = is_short ? AF_INET : AF_INET6;
    v4.sin_port = htons(static_cast<std::uint16_t>(port));
    if (!is_short) v6.sin6_scope_id = static_cast<std::uint32_t>(std::max(scope, 0));
    bytes.copy(is_short ? reinterpret_cast<char*>(&v4.sin_addr) : reinterpret_cast<char*>(&v6.sin6_addr),
               sizeof(in6_addr));
    size = is_short ? sizeof v4 : sizeof v6;
  }

  /// From an internet address of the C library's.
  explicit socket_address(const sockaddr& other) : size(other.sa_family == AF_INET ? sizeof v4 : sizeof v6) {
    std::memcpy(&storage, &other, size);
  }

  int family() const { return any.sa_family; }
  int port() const { return ntohs(v4.sin_port); }

  /// Of an internet address: four for one of IPv4, even if it is written as one of IPv6.
  [[gnu::noinline]] std::string_view bytes() const {
    if (family() == AF_INET) return {reinterpret_cast<const char*>(&v4.sin_addr), sizeof v4.sin_addr};
    const std::string_view all{reinterpret_cast<const char*>(&v6.sin6_addr), sizeof v6.sin6_addr};
    return all.starts_with(mapped_prefix) ? all.substr(mapped_prefix.size()) : all;
  }

  /// Of a Unix-domain address; empty if the socket is not bound.
  std::string_view path() const { return {local.sun_path, ::strnlen(local.sun_path, sizeof local.sun_path)}; }

  /// What comes before an IPv4 address in IPv6 (RFC 4291, 2.5.5.2).
  static constexpr std::string_view mapped_prefix{"\0\0\0\0\0\0\0\0\0\0\xFF\xFF", 12};

  union {
    sockaddr_storage storage{};
    sockaddr any;
    sockaddr_in v4;
    sockaddr_in6 v6;
    sockaddr_un local;
  };
  socklen_t size = sizeof storage;
};

[[gnu::noinline]] inline std::string bytes_of_inet_address(thread& self, ref address) {
  return os::bytes_of(call_on<ref>(self, "getAddress", "()[B", {address}));
}

/// An InetAddress and a port, in the form for a socket of IPv6 or of IPv4.
[[gnu::noinline]] inline socket_address to_socket_address(thread& self, ref address, int port, bool for_ipv6) {
  const std::string bytes = bytes_of_inet_address(self, address);
  if (bytes.size() == sizeof(in6_addr)) {
    if (!for_ipv6) throw_java(socket_exception, {"Protocol family unavailable"});
    return {bytes, port, call_on<int>(self, "getScopeId", "()I", {address})};
  }
  if (!for_ipv6) return {bytes, port};
  const bool is_wildcard = bytes.find_first_not_of('\0') == std::string::npos;
  return {is_wildcard ? std::string(sizeof(in6_addr), '\0') : concat({socket_address::mapped_prefix, bytes}), port};
}

[[gnu::noinline]] inline ref new_inet_address(thread& self, const socket_address& address, ref host_name = nullptr) {
  const ref bytes = os::new_bytes(self, address.bytes());
  if (bytes.length() == sizeof(in_addr)) {
    return construct(self, "java/net/Inet4Address", "(Ljava/lang/String;[B)V", {host_name, bytes});
  }
  const int scope = address.v6.sin6_scope_id != 0 ? static_cast<int>(address.v6.sin6_scope_id) : -1;
  return construct(self, "java/net/Inet6Address", "(Ljava/lang/String;[BI)V", {host_name, bytes, scope});
}

}  // namespace polyjvm::jdk::net
