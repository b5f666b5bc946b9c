// sun.nio.ch.UnixDomainSockets
#pragma once

#include "polyjvm/jdk/nio/socket_channel.hpp"

namespace polyjvm::jdk::nio {

[[gnu::noinline]] inline net::socket_address address_of_path(ref path) {
  net::socket_address address;
  const std::string bytes = os::bytes_of(path);
  if (bytes.size() + 1 >= sizeof address.local.sun_path)
    throw_java(net::socket_exception, {"Unix domain path too long"});
  address.local.sun_family = AF_UNIX;
  bytes.copy(address.local.sun_path, bytes.size());
  address.size = sizeof address.local;
  return address;
}

inline ref path_of_address(thread& self, const net::socket_address& address) {
  return os::new_bytes(self, address.path());
}

/// Nothing becomes ready when a full backlog has room again, so a blocking socket tries now and then.
inline int connect_locally(thread& self, os::descriptor socket, ref path) {
  constexpr int pause = 10;
  const net::socket_address address = address_of_path(path);
  while (true) {
    const os::outcome result = net::begin_connecting(self, socket, address);
    if (result != -EAGAIN || !os::descriptors(self).find(socket).is_blocking) return net::check(result) + 1;
    if (os::wait_for(self, {}, os::after_milliseconds(pause), socket) < 0) return io_status::interrupted;
  }
}

[[gnu::cold]] inline void bind_unix_domain_channel(native_table& natives) {
  using os::descriptor;
  native_table::in_class sockets = natives.in("sun/nio/ch/UnixDomainSockets");
  os::add_constants(sockets, "Z", {{"init", 1}});
  sockets.add("socket0", [](thread& self) { return net::open_socket(self, AF_UNIX, SOCK_STREAM); })
      .add("bind0", [](thread& self, descriptor socket, ref path) { net::bind(self, socket, address_of_path(path)); })
      .add("connect0", connect_locally)
      .add("accept0", [](thread& self, descriptor socket, ref accepted,
                         ref peers) { return accept_with(self, socket, accepted, peers, path_of_address); })
      .add("localAddress0",
           [](thread& self, descriptor socket) { return path_of_address(self, net::local_address(socket)); });
}

}  // namespace polyjvm::jdk::nio
