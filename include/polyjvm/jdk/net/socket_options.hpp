// The options of sockets: the standard ones, multicast groups, and those of jdk.net.
#pragma once

#include <netinet/ip.h>
#include <netinet/tcp.h>

#include "polyjvm/jdk/net/socket.hpp"

namespace polyjvm::jdk::net {

/// With `is_portable`, Linux's own habits are hidden: it doubles the sizes of buffers to allow for its bookkeeping.
inline int get_int_option(os::descriptor socket, bool is_portable, int level, int option) {
  if (level == SOL_SOCKET && option == SO_LINGER) {
    linger delay{};
    socklen_t size = sizeof delay;
    check_call(::getsockopt(socket, level, option, &delay, &size));
    return delay.l_onoff != 0 ? delay.l_linger : -1;
  }
  const bool is_doubled = is_portable && level == SOL_SOCKET && (option == SO_SNDBUF || option == SO_RCVBUF);
  return get_option(socket, level, option) / (is_doubled ? 2 : 1);
}

inline void set_int_option(os::descriptor socket, bool is_portable, int level, int option, int value,
                           bool /*is_ipv6*/) {
  if (level == SOL_SOCKET && option == SO_LINGER) {
    return set_option(socket, level, option, linger{static_cast<int>(value >= 0), std::max(value, 0)});
  }
  if (is_portable && level == IPPROTO_IP && option == IP_TOS) value &= IPTOS_TOS_MASK | IPTOS_PREC_MASK;
  set_option(socket, level, option, value);
}

/// The library holds an IPv4 address in an `int`.
inline in_addr to_address(int bits) { return {htonl(static_cast<std::uint32_t>(bits))}; }

inline int change_source4(int socket, int option, int group, int interface, int source) {
  ip_mreq_source request{};
  request.imr_multiaddr = to_address(group);
  request.imr_interface = to_address(interface);
  request.imr_sourceaddr = to_address(source);
  set_option(socket, IPPROTO_IP, option, request);
  return 0;
}

/// A `source` of 0 means any.
inline int join_or_drop4(bool joins, os::descriptor socket, int group, int interface, int source) {
  if (source != 0) {
    return change_source4(socket, joins ? IP_ADD_SOURCE_MEMBERSHIP : IP_DROP_SOURCE_MEMBERSHIP, group, interface,
                          source);
  }
  const ip_mreq request{to_address(group), to_address(interface)};
  set_option(socket, IPPROTO_IP, joins ? IP_ADD_MEMBERSHIP : IP_DROP_MEMBERSHIP, request);
  return 0;
}

/// The request without a source is the start of that with one.
[[gnu::noinline]] inline int change_group6(int socket, int option, ref group, int interface, ref source) {
  group_source_req request{};
  request.gsr_interface = static_cast<std::uint32_t>(interface);
  request.gsr_group = socket_address{os::bytes_of(group), 0}.storage;
  if (source) request.gsr_source = socket_address{os::bytes_of(source), 0}.storage;
  return check_call(::setsockopt(socket, IPPROTO_IPV6, option, &request, source ? sizeof request : sizeof(group_req)));
}

inline int join_or_drop6(bool joins, os::descriptor socket, ref group, int interface, ref source) {
  const int for_source = joins ? MCAST_JOIN_SOURCE_GROUP : MCAST_LEAVE_SOURCE_GROUP;
  const int for_any = joins ? MCAST_JOIN_GROUP : MCAST_LEAVE_GROUP;
  return change_group6(socket, source ? for_source : for_any, group, interface, source);
}

/// The user's id is in the high half of the result, and the group's in the low.
inline std::int64_t peer_credentials(int socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  check_call(::getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size));
  if (peer.uid == static_cast<uid_t>(-1)) os::check(-ENOTCONN, socket_exception);
  return static_cast<std::int64_t>(std::uint64_t{peer.uid} << 32 | peer.gid);
}

/// Both families have the same values for the discovery of a path's largest packet.
inline bool forbids_fragments(int socket, bool is_ipv6) {
  return (is_ipv6 ? get_option(socket, IPPROTO_IPV6, IPV6_MTU_DISCOVER)
                  : get_option(socket, IPPROTO_IP, IP_MTU_DISCOVER)) == IP_PMTUDISC_DO;
}

/// An IPv6 socket may carry IPv4 too.
inline void forbid_fragments(int socket, bool forbids, bool is_ipv6) {
  const int discovery = forbids ? IP_PMTUDISC_DO : IP_PMTUDISC_DONT;
  if (is_ipv6) set_option(socket, IPPROTO_IPV6, IPV6_MTU_DISCOVER, discovery);
  set_option(socket, IPPROTO_IP, IP_MTU_DISCOVER, discovery);
}

template <int Option, class Value = int>
void add_tcp_option(native_table::in_class natives, const char* getter, const char* setter) {
  natives.add(getter, [](int socket) { return static_cast<Value>(get_option(socket, IPPROTO_TCP, Option)); })
      .add(setter, [](int socket, Value value) { set_option<int>(socket, IPPROTO_TCP, Option, value); });
}

[[gnu::cold]] inline void bind_socket_options(native_table& natives) {
  using os::descriptor;
  natives.in("sun/nio/ch/Net")
      .add("getIntOption0", get_int_option)
      .add("setIntOption0", set_int_option)
      .add("joinOrDrop4", join_or_drop4)
      .add("joinOrDrop6", join_or_drop6)
      .add("blockOrUnblock4",
           [](bool blocks, descriptor socket, int group, int interface, int source) {
             return change_source4(socket, blocks ? IP_BLOCK_SOURCE : IP_UNBLOCK_SOURCE, group, interface, source);
           })
      .add("blockOrUnblock6",
           [](bool blocks, descriptor socket, ref group, int interface, ref source) {
             return change_group6(socket, blocks ? MCAST_BLOCK_SOURCE : MCAST_UNBLOCK_SOURCE, group, interface, source);
           })
      .add("setInterface4",
           [](descriptor socket, int address) { set_option(socket, IPPROTO_IP, IP_MULTICAST_IF, to_address(address)); })
      .add(
          "getInterface4",
          [](descriptor socket) {
            return static_cast<int>(ntohl(static_cast<std::uint32_t>(get_option(socket, IPPROTO_IP, IP_MULTICAST_IF))));
          })
      .add("setInterface6",
           [](descriptor socket, int index) { set_option(socket, IPPROTO_IPV6, IPV6_MULTICAST_IF, index); })
      .add("getInterface6", [](descriptor socket) { return get_option(socket, IPPROTO_IPV6, IPV6_MULTICAST_IF); });

  native_table::in_class extended = natives.in("jdk/net/LinuxSocketOptions");
  os::add_constants(extended, "Z",
                    {{"keepAliveOptionsSupported0", 1}, {"quickAckSupported0", 1}, {"incomingNapiIdSupported0", 1}});
  add_tcp_option<TCP_KEEPCNT>(extended, "getTcpKeepAliveProbes0", "setTcpKeepAliveProbes0");
  add_tcp_option<TCP_KEEPIDLE>(extended, "getTcpKeepAliveTime0", "setTcpKeepAliveTime0");
  add_tcp_option<TCP_KEEPINTVL>(extended, "getTcpKeepAliveIntvl0", "setTcpKeepAliveIntvl0");
  add_tcp_option<TCP_QUICKACK, bool>(extended, "getQuickAck0", "setQuickAck0");
  extended.add("getIpDontFragment0", forbids_fragments).add("setIpDontFragment0", forbid_fragments);
  extended.add("getSoPeerCred0", peer_credentials).add("getIncomingNapiId0", [](int socket) {
    return get_option(socket, SOL_SOCKET, SO_INCOMING_NAPI_ID);
  });
}

}  // namespace polyjvm::jdk::net
