// TCP, UDP and Unix-domain sockets and selectors, between ends that this program opens on the loopback address.
import static java.net.StandardSocketOptions.*;
import static support.Printing.p;

import java.io.IOException;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import jdk.net.ExtendedSocketOptions;
import support.Scratch;

public class SystemSockets {
  static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  static final InetSocketAddress ANY_PORT = new InetSocketAddress(LOOPBACK, 0);
  static Scratch scratch;

  static <T> FutureTask<T> meanwhile(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(task).start();
    return task;
  }

  public static void main(String[] arguments) throws Exception {
    try (Scratch opened = new Scratch()) {
      scratch = opened;
      addresses();
      streams();
      failures();
      bulk();
      selecting();
      datagrams();
      unixDomain();
      asynchronous();
    }
  }

  static void addresses() throws IOException {
    p(InetAddress.getAllByName("localhost"), InetAddress.getByName("::1"), InetAddress.getByName("127.0.0.1").getHostName());
    NetworkInterface local = NetworkInterface.getByInetAddress(LOOPBACK);
    p(local, local.getIndex(), local.isUp(), local.isLoopback(), local.isPointToPoint(), local.supportsMulticast());
    p(local.getMTU(), local.getHardwareAddress(), local.isVirtual(), local.subInterfaces().count());
    p(local.getInterfaceAddresses().stream().map(Object::toString).sorted().toList());
    p(local.equals(NetworkInterface.getByName(local.getName())), local.equals(NetworkInterface.getByIndex(local.getIndex())));
    p(NetworkInterface.networkInterfaces().anyMatch(local::equals), NetworkInterface.getByName("no such"));
    p("inherited", System.inheritedChannel());
  }

  static void streams() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK);
        Socket client = new Socket(LOOPBACK, server.getLocalPort());
        Socket served = server.accept()) {
      p(served.getInetAddress(), served.getPort() == client.getLocalPort(), client.getLocalAddress());
      client.setOption(TCP_NODELAY, true).setOption(SO_LINGER, 7).setOption(SO_RCVBUF, 20_000);
      client.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, 77).setOption(IP_TOS, 0x10);
      p(client.getTcpNoDelay(), client.getSoLinger(), served.getSoLinger(), client.getReceiveBufferSize());
      p(client.getOption(ExtendedSocketOptions.TCP_KEEPIDLE), client.getTrafficClass());
      served.setSoTimeout(30);
      scratch.attempt("silence", served.getInputStream()::read);
      served.setSoTimeout(0);
      served.setOOBInline(true);
      client.getOutputStream().write(new byte[] {1, 2, 3});
      p(served.getInputStream().read(), served.getInputStream().available());
      client.sendUrgentData(4);
      client.shutdownOutput();
      p(served.getInputStream().readAllBytes());
    }
  }

  static void failures() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK); Socket deaf = new Socket()) {
      deaf.bind(ANY_PORT);
      scratch.attempt("not listening", () -> new Socket(LOOPBACK, deaf.getLocalPort()));
      scratch.attempt("in use", () -> new ServerSocket(server.getLocalPort(), 1, LOOPBACK));
      server.setSoTimeout(30);
      scratch.attempt("nobody comes", server::accept);
      server.setSoTimeout(0);
      try (Socket client = new Socket(LOOPBACK, server.getLocalPort())) {
        try (Socket served = server.accept()) {
          served.setSoLinger(true, 0);
        }
        scratch.attempt("reset", client.getInputStream()::read);
        scratch.attempt("broken", () -> { client.getOutputStream().write(1); return null; });
      }
    }
  }

  /** A blocking write takes everything, however often the kernel's buffer fills. */
  static void bulk() throws Exception {
    byte[] data = new byte[6 << 20];
    new Random(2).nextBytes(data);
    try (ServerSocketChannel server = ServerSocketChannel.open().bind(ANY_PORT);
        FileChannel file = FileChannel.open(Files.write(scratch.path("bulk"), data))) {
      var received = meanwhile(() -> Arrays.hashCode(server.accept().socket().getInputStream().readAllBytes()));
      try (SocketChannel client = SocketChannel.open(server.getLocalAddress())) {
        p(client.write(new ByteBuffer[] {ByteBuffer.wrap(data, 0, 99), ByteBuffer.wrap(data)}), file.transferTo(3, data.length, client));
      }
      p(received.get());
    }
  }

  static void selecting() throws Exception {
    try (Selector selector = Selector.open();
        ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.INET).bind(ANY_PORT);
        SocketChannel client = SocketChannel.open()) {
      server.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
      p(server.accept(), selector.selectNow(), selector.select(20), selector.wakeup().select());
      meanwhile(selector::wakeup);
      p(selector.select());
      client.configureBlocking(false);
      client.connect(server.getLocalAddress());
      p(selector.select(key -> p("ready", key.readyOps())));
      try (SocketChannel served = server.accept()) {
        while (!client.finishConnect()) Thread.yield();
        client.register(selector, SelectionKey.OP_READ);
        p(client.read(ByteBuffer.allocate(4)), served.write(ByteBuffer.allocate(2)));
        p(selector.select(key -> p("ready", key.readyOps())), client.read(ByteBuffer.allocate(4)));
        while (client.write(ByteBuffer.allocate(1 << 16)) > 0) continue;
        p("full, and not blocked");
      }
    }
  }

  static void datagrams() throws Exception {
    try (DatagramSocket socket = new DatagramSocket(ANY_PORT); DatagramChannel channel = DatagramChannel.open().bind(ANY_PORT)) {
      ByteBuffer buffer = ByteBuffer.allocate(3);
      socket.send(new DatagramPacket(new byte[] {1, 2, 3, 4, 5}, 5, channel.getLocalAddress()));
      p(channel.receive(buffer).equals(socket.getLocalSocketAddress()), buffer.array());
      channel.connect(socket.getLocalSocketAddress());
      DatagramPacket packet = new DatagramPacket(new byte[9], 9);
      p(channel.write(new ByteBuffer[] {buffer.flip(), ByteBuffer.allocate(2)}));
      socket.receive(packet);
      p(packet.getLength(), packet.getAddress());
      socket.send(packet);
      p(channel.read(buffer.clear()), channel.disconnect().isConnected());
      p(channel.setOption(IP_MULTICAST_TTL, 3).getOption(IP_MULTICAST_TTL), channel.getOption(IP_MULTICAST_LOOP));
      channel.configureBlocking(false);
      p(channel.receive(buffer.clear()));
      socket.setSoTimeout(20);
      scratch.attempt("no datagram", () -> { socket.receive(packet); return null; });
    }
  }

  static void unixDomain() throws Exception {
    UnixDomainSocketAddress address = UnixDomainSocketAddress.of(scratch.path("套接字 é"));
    try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address);
        SocketChannel client = SocketChannel.open(address);
        SocketChannel served = server.accept()) {
      p(server.getLocalAddress().equals(address), "[" + served.getRemoteAddress() + "]");
      p(client.write(ByteBuffer.allocate(5)), served.read(ByteBuffer.allocate(9)));
      p(served.getOption(ExtendedSocketOptions.SO_PEERCRED).user().equals(Files.getOwner(scratch.root)));
    }
    scratch.attempt("server gone", () -> SocketChannel.open(address));
    scratch.attempt("too long", () -> SocketChannel.open(UnixDomainSocketAddress.of(scratch.path("x".repeat(200)))));
  }

  static void asynchronous() throws Exception {
    try (var server = AsynchronousServerSocketChannel.open().bind(ANY_PORT); var client = AsynchronousSocketChannel.open()) {
      var accepting = server.accept();
      client.connect(server.getLocalAddress()).get();
      try (var served = accepting.get()) {
        var reading = served.read(ByteBuffer.allocate(8));
        p(client.write(ByteBuffer.allocate(6)).get(), reading.get());
      }
    }
  }
}
