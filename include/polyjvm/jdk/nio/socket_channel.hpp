// sun.nio.ch.Net and SocketDispatcher: internet sockets, for java.net's classes too.
#pragma once

#include "polyjvm/jdk/net/socket.hpp"
#include "polyjvm/jdk/nio/channel_io.hpp"
#include "polyjvm/jdk/os/files.hpp"

namespace polyjvm::jdk::nio {

/// `to_status` with the exceptions of sockets.
inline int socket_status(os::outcome result) { return static_cast<int>(to_status(result, net::exception_for(result))); }

inline int open_internet_socket(thread& self, bool is_ipv6, bool is_stream, bool reuses_address, bool /*is_fast*/) {
  const int number = net::open_socket(self, is_ipv6 ? AF_INET6 : AF_INET, is_stream ? SOCK_STREAM : SOCK_DGRAM);
  if (is_ipv6) net::try_set_option(number, IPPROTO_IPV6, IPV6_V6ONLY, 0);
  if (reuses_address) net::try_set_option(number, SOL_SOCKET, SO_REUSEADDR, 1);
  if (is_stream) return number;
  // Java promises a socket only the groups that it has joined itself, and one hop for what it sends to them.
  net::try_set_option(number, IPPROTO_IP, IP_MULTICAST_ALL, 0);
  if (is_ipv6) net::try_set_option(number, IPPROTO_IPV6, IPV6_MULTICAST_ALL, 0);
  if (is_ipv6) net::try_set_option(number, IPPROTO_IPV6, IPV6_MULTICAST_HOPS, 1);
  return number;
}

/// Returns 1, or `unavailable` for a handshake that has only begun: the library itself then waits, if it wants to.
inline int connect(thread& self, bool is_ipv6, os::descriptor socket, ref address, int port) {
  const os::outcome result = net::begin_connecting(self, socket, net::to_socket_address(self, address, port, is_ipv6));
  return result == -EINPROGRESS ? io_status::unavailable : net::check(result) + 1;
}

/// Returns 1 and fills in the FileDescriptor `accepted` and the first of `peers`, or returns an IOStatus.
[[gnu::noinline]] inline int accept_with(thread& self, int socket, ref accepted, ref peers,
                                         ref (*describe)(thread&, const net::socket_address&)) {
  net::socket_address peer;
  const auto number = static_cast<int>(to_status(net::accept(self, socket, peer)));
  if (number < 0) return number;
  os::set_number(accepted, number);
  peers.set_at(0, describe(self, peer));
  return 1;
}

inline ref new_socket_address(thread& self, const net::socket_address& address) {
  const ref host = net::new_inet_address(self, address);
  return construct(self, "java/net/InetSocketAddress", "(Ljava/net/InetAddress;I)V", {host, address.port()});
}

inline void shut_down(os::descriptor socket, int direction) {
  if (::shutdown(socket, direction) < 0 && errno != ENOTCONN) net::check(-errno);
}

/// Returns the events that came; none if the wait was cut short.
inline int poll_socket(thread& self, os::descriptor socket, int events, std::int64_t milliseconds) {
  const os::outcome result = os::wait_for(self, socket, events, os::after_milliseconds(milliseconds));
  return is_unfinished(result) ? 0 : net::check(result);
}

inline int send_urgent(thread& self, os::descriptor socket, std::int8_t byte) {
  return static_cast<int>(to_status(os::when_ready(self, socket, POLLOUT, [&](const os::open_file& file) {
    return ::send(file.host, &byte, 1, MSG_OOB | MSG_DONTWAIT | MSG_NOSIGNAL);
  })));
}

inline bool discard_urgent(os::descriptor socket) {
  std::byte byte{};
  return ::recv(socket, &byte, 1, MSG_OOB | MSG_DONTWAIT) > 0;
}

inline std::int64_t socket_read_status(os::outcome count) {
  if (count == -ECONNRESET) throw_java("sun/net/ConnectionResetException", {"Connection reset"});
  return read_status(count);
}

[[gnu::cold]] inline void bind_socket_channel(native_table& natives) {
  using os::descriptor;
  add_reads<socket_read_status>(natives.in("sun/nio/ch/SocketDispatcher"));
  natives.in("sun/nio/ch/UnixAsynchronousSocketChannelImpl").add("checkConnect", [](int socket) {
    net::check(-net::get_option(socket, SOL_SOCKET, SO_ERROR));
  });

  native_table::in_class sockets = natives.in("sun/nio/ch/Net");
  os::add_constants(sockets, "I", {{"isExclusiveBindAvailable", -1}});
  os::add_constants(sockets, "S",
                    {{"pollinValue", POLLIN},
                     {"polloutValue", POLLOUT},
                     {"pollerrValue", POLLERR},
                     {"pollhupValue", POLLHUP},
                     {"pollnvalValue", POLLNVAL},
                     {"pollconnValue", POLLOUT}});
  os::add_constants(sockets, "Z",
                    {{"isReusePortAvailable0", 1},
                     {"shouldSetBothIPv4AndIPv6Options0", 1},
                     {"canIPv6SocketJoinIPv4Group0", 1},
                     {"canJoin6WithIPv4Group0", 0},
                     {"canUseIPv6OptionsWithIPv4LocalAddress0", 1},
                     {"shouldShutdownWriteBeforeClose0", 0}});
  sockets.add_empty("initIDs")
      .add("isIPv6Available0", net::is_ipv6_available)
      .add("socket0", open_internet_socket)
      .add("bind0", [](thread& self, descriptor socket, bool is_ipv6, bool, ref address,
                       int port) { net::bind(self, socket, net::to_socket_address(self, address, port, is_ipv6)); })
      .add("listen", [](descriptor socket, int backlog) { net::check_call(::listen(socket, backlog)); })
      .add("connect0", connect)
      .add("pollConnect",
           [](thread& self, descriptor socket, std::int64_t milliseconds) {
             return net::check(net::finish_connecting(self, socket, os::after_milliseconds(milliseconds))) != 0;
           })
      .add("accept", [](thread& self, descriptor socket, ref accepted,
                        ref peers) { return accept_with(self, socket, accepted, peers, new_socket_address); })
      .add("shutdown", shut_down)
      .add("localPort", [](descriptor socket) { return net::local_address(socket).port(); })
      .add("remotePort", [](descriptor socket) { return net::remote_address(socket).port(); })
      .add("localInetAddress",
           [](thread& self, descriptor socket) { return net::new_inet_address(self, net::local_address(socket)); })
      .add("remoteInetAddress",
           [](thread& self, descriptor socket) { return net::new_inet_address(self, net::remote_address(socket)); })
      .add("poll", poll_socket)
      .add("available", [](thread& self, descriptor socket) { return net::check(os::bytes_waiting(self, socket)); })
      .add("sendOOB", send_urgent)
      .add("discardOOB", discard_urgent);
}

}  // namespace polyjvm::jdk::nio
