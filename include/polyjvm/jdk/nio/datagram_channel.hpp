// sun.nio.ch: UDP. The library encodes socket addresses itself, outside the heap.
#pragma once

#include "polyjvm/jdk/nio/socket_channel.hpp"

namespace polyjvm::jdk::nio {

/// An earlier datagram that nobody received makes a later call fail.
[[gnu::noinline]] inline std::int64_t datagram_status(os::outcome count) {
  if (count == -ECONNREFUSED) throw_java("java/net/PortUnreachableException");
  return socket_status(count);
}

inline int receive_datagram(thread& self, os::descriptor socket, void* buffer, int size, sockaddr* sender,
                            bool is_connected) {
  while (true) {
    const os::outcome count = os::when_ready(self, socket, POLLIN, [&](const os::open_file& file) {
      socklen_t room = sizeof(sockaddr_in6);
      return ::recvfrom(file.host, buffer, static_cast<std::size_t>(size), MSG_DONTWAIT, sender, &room);
    });
    if (count != -ECONNREFUSED || is_connected) return static_cast<int>(datagram_status(count));
  }
}

inline int send_datagram(thread& self, os::descriptor socket, void* buffer, int size, sockaddr* target, int length) {
  return static_cast<int>(datagram_status(os::when_ready(self, socket, POLLOUT, [&](const os::open_file& file) {
    return ::sendto(file.host, buffer, static_cast<std::size_t>(size), MSG_DONTWAIT, target, socklen_t(length));
  })));
}

[[gnu::cold]] inline void bind_datagram_channel(native_table& natives) {
  add_reads<datagram_status>(natives.in("sun/nio/ch/DatagramDispatcher"));
  add_writes<datagram_status>(natives.in("sun/nio/ch/DatagramDispatcher"));
  natives.in("java/net/DatagramPacket").add_empty("init");
  natives.in("sun/nio/ch/DatagramChannelImpl")
      .add("receive0", receive_datagram)
      .add("send0", send_datagram)
      .add("disconnect0", [](thread& self, os::descriptor socket, bool) {
        net::check(net::begin_connecting(self, socket, {}));  // to the unspecified family
      });
  os::add_constants(natives.in("sun/nio/ch/NativeSocketAddress"), "I",
                    {{"AFINET", AF_INET},
                     {"AFINET6", AF_INET6},
                     {"sizeofSockAddr4", sizeof(sockaddr_in)},
                     {"sizeofSockAddr6", sizeof(sockaddr_in6)},
                     {"sizeofFamily", sizeof(sa_family_t)},
                     {"offsetFamily", offsetof(sockaddr, sa_family)},
                     {"offsetSin4Port", offsetof(sockaddr_in, sin_port)},
                     {"offsetSin4Addr", offsetof(sockaddr_in, sin_addr)},
                     {"offsetSin6Port", offsetof(sockaddr_in6, sin6_port)},
                     {"offsetSin6Addr", offsetof(sockaddr_in6, sin6_addr)},
                     {"offsetSin6ScopeId", offsetof(sockaddr_in6, sin6_scope_id)},
                     {"offsetSin6FlowInfo", offsetof(sockaddr_in6, sin6_flowinfo)}});
}

}  // namespace polyjvm::jdk::nio
