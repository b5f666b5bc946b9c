// System.inheritedChannel: a socket on standard input, as inetd passes it.
#pragma once

#include "polyjvm/jdk/nio/unix_domain_channel.hpp"

namespace polyjvm::jdk::nio {

inline bool is_connected(int socket) {
  net::socket_address peer;
  return ::getpeername(socket, &peer.any, &peer.size) == 0;
}

/// In the library's numbering.
inline int inherited_family(int socket) {
  switch (net::local_address(socket).family()) {
    case AF_INET: return 1;
    case AF_INET6: return 2;
    case AF_UNIX: return 3;
    default: return -1;
  }
}

[[gnu::cold]] inline void bind_inherited_channel(native_table& natives) {
  natives.in("sun/nio/ch/InheritedChannel")
      .add_empty("initIDs")
      .add("open0",
           [](thread& self, ref path, int flags) {
             return os::check_int(os::open(self, AT_FDCWD, text_of(self, path).c_str(), flags));
           })
      .add("dup", [](thread& self, int number) { return os::check_int(os::duplicate(self, number)); })
      .add("close0", [](thread& self, int number) { os::check(os::close(self, number)); })
      // It is called only to put /dev/null on the standard streams, which is what closing them does.
      .add("dup2", [](thread& self, int, int standard) { os::check(os::close(self, standard)); })
      .add("soType0", [](int socket) { return static_cast<int>(net::try_get_option(socket, SOL_SOCKET, SO_TYPE)); })
      .add("addressFamily", inherited_family)
      .add("isConnected", is_connected)
      .add("peerPort0", [](int socket) { return net::remote_address(socket).port(); })
      .add("inetPeerAddress0",
           [](thread& self, int socket) {
             return is_connected(socket) ? net::new_inet_address(self, net::remote_address(socket)) : nullptr;
           })
      .add("unixPeerAddress0",
           [](thread& self, int socket) { return path_of_address(self, net::remote_address(socket)); });
}

}  // namespace polyjvm::jdk::nio
