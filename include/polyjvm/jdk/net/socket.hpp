// The socket calls that all families share. The kernel never blocks on a socket that the VM has opened.
#pragma once

#include "polyjvm/jdk/net/socket_address.hpp"
#include "polyjvm/jdk/os/system_files.hpp"
#include "polyjvm/jdk/os/transfer.hpp"

namespace polyjvm::jdk::net {

inline constexpr int socket_flags = SOCK_CLOEXEC | SOCK_NONBLOCK;

inline const char* exception_for(os::outcome failure) {
  switch (-failure) {
    case EPROTO: return "java/net/ProtocolException";
    case ECONNREFUSED:
    case ETIMEDOUT:
    case ENOTCONN: return "java/net/ConnectException";
    case EHOSTUNREACH: return "java/net/NoRouteToHostException";
    case EADDRINUSE:
    case EADDRNOTAVAIL:
    case EACCES: return "java/net/BindException";
    default: return socket_exception;
  }
}

/// Passes a success through, and throws a failure as the SocketException that fits it.
[[gnu::noinline]] inline int check(os::outcome result) { return os::check_int(result, exception_for(result)); }

/// The same for what a function of the C library has just returned.
[[gnu::noinline]] inline int check_call(std::int64_t returned) { return check(os::outcome_of(returned)); }

[[gnu::noinline]] inline int open_socket(thread& self, int family, int type) {
  return check(
      os::descriptors(self).adopt(os::outcome_of(::socket(family, type | socket_flags, 0)), os::file_kind::socket));
}

[[gnu::noinline]] inline os::outcome try_get_option(int number, int level, int option) {
  int value = 0;
  socklen_t size = sizeof value;
  return ::getsockopt(number, level, option, &value, &size) < 0 ? -errno : static_cast<std::uint32_t>(value);
}

inline int get_option(int number, int level, int option) { return check(try_get_option(number, level, option)); }

template <class Value>
os::outcome try_set_option(int number, int level, int option, const Value& value) {
  return os::outcome_of(::setsockopt(number, level, option, &value, sizeof value));
}

template <class Value>
void set_option(int number, int level, int option, const Value& value) {
  os::check(try_set_option(number, level, option, value), socket_exception);
}

[[gnu::noinline]] inline socket_address local_address(int number) {
  socket_address address;
  check_call(::getsockname(number, &address.any, &address.size));
  return address;
}

[[gnu::noinline]] inline socket_address remote_address(int number) {
  socket_address address;
  check_call(::getpeername(number, &address.any, &address.size));
  return address;
}

inline void bind(thread& self, int number, const socket_address& address) {
  check(os::call(self, ::bind, number, &address.any, address.size));
}

/// Fails with EINPROGRESS if the handshake has only begun.
inline os::outcome begin_connecting(thread& self, int number, const socket_address& address) {
  return os::call(self, ::connect, number, &address.any, address.size);
}

/// Waits for a handshake to end. False if it has not, and a failure if it has failed.
[[gnu::noinline]] inline os::outcome finish_connecting(thread& self, int number, deadline until) {
  const os::outcome events = os::wait_for(self, number, POLLOUT, until);
  if (events <= 0) return 0;
  if (const int error = get_option(number, SOL_SOCKET, SO_ERROR)) return -error;
  return (events & POLLHUP) != 0 ? -ENOTCONN : 1;
}

/// Returns the new connection's descriptor.
[[gnu::noinline]] inline os::outcome accept(thread& self, int number, socket_address& peer) {
  os::outcome accepted = -ECONNABORTED;
  while (accepted == -ECONNABORTED) {
    accepted = os::when_ready(self, number, POLLIN, [&](const os::open_file& file) -> os::outcome {
      if (!os::is_ready(file.host, POLLIN)) return -1;  // an inherited socket may be one on which the kernel blocks
      const int opened = ::accept4(file.host, &peer.any, &peer.size, socket_flags);
      return opened < 0 ? opened : os::descriptors(self).adopt(opened, os::file_kind::socket);
    });
  }
  return accepted;
}

/// Whether the machine has an IPv6 address and the program has not asked to do without.
[[gnu::noinline]] inline bool is_ipv6_available(thread& self) {
  const ref property = new_string(self, "java.net.preferIPv4Stack");
  if (call_static<bool>(self, "java/lang/Boolean", "getBoolean", "(Ljava/lang/String;)Z", {property})) return false;
  return !os::read_file(self, "/proc/net/if_inet6").empty();
}

}  // namespace polyjvm::jdk::net
