// Virtual threads, thread builders and scoped values.
// release: 21
// options: --enable-preview
// gc-stress: 256
import static support.Printing.*;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;

public class Java21Threads {
  static final ScopedValue<Integer> DEPTH = ScopedValue.newInstance();

  static void awaitState(Thread thread, Thread.State state) throws InterruptedException {
    while (thread.getState() != state) Thread.sleep(Duration.ofNanos(200_000));
  }

  static void parkUntilInterrupted() {
    while (!Thread.currentThread().isInterrupted()) LockSupport.park();
  }

  static void life() throws InterruptedException {
    Thread thread = Thread.ofVirtual().name("parked").unstarted(Java21Threads::parkUntilInterrupted);
    p(thread.getState(), thread.isVirtual(), thread.isDaemon(), thread.getThreadGroup().getName());
    thread.start();
    awaitState(thread, Thread.State.WAITING);
    p("listed", Thread.getAllStackTraces().containsKey(thread), "joined", thread.join(Duration.ofMillis(1)));
    p(Arrays.stream(thread.getStackTrace()).anyMatch(frame -> frame.getMethodName().equals("parkUntilInterrupted")));
    thread.interrupt();
    thread.join();
    p(thread.getState(), thread.getStackTrace().length, thread.threadId() > Thread.currentThread().threadId());

    Thread platform = Thread.ofPlatform().daemon().priority(3).stackSize(1 << 18).start(() -> {
      Thread self = Thread.currentThread();
      p(self.isVirtual(), self.isDaemon(), self.getPriority(), self.getState());
    });
    platform.join();
    p("main", Thread.currentThread().threadId(), Thread.currentThread().getState());
  }

  static void manyAtOnce() throws Exception {
    int count = 300;
    CountDownLatch arrived = new CountDownLatch(count);
    List<Future<Long>> ids = new ArrayList<>();
    try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < count; i++) {
        ids.add(executor.submit(() -> {
          arrived.countDown();
          arrived.await();
          Thread.yield();
          Thread.sleep(1);
          return Thread.currentThread().threadId();
        }));
      }
    }
    p("distinct", ids.stream().map(Future::resultNow).distinct().count());
  }

  static void sockets() throws Exception {
    try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        var client = new Socket(server.getInetAddress(), server.getLocalPort());
        var accepted = server.accept()) {
      Runnable read = () -> t("read", () -> accepted.getInputStream().read());
      Thread served = Thread.startVirtualThread(read);
      awaitState(served, Thread.State.WAITING);
      client.getOutputStream().write(42);
      served.join();
      Thread abandoned = Thread.startVirtualThread(read);
      awaitState(abandoned, Thread.State.WAITING);
      abandoned.interrupt();
      abandoned.join();
    }
  }

  static void descend() {
    ScopedValue.where(DEPTH, DEPTH.get() + 1).run(Java21Threads::descend);
  }

  static void scopedValues() throws InterruptedException {
    t("unbound", DEPTH::get);
    ScopedValue.where(DEPTH, 1).run(() -> {
      ScopedValue.where(DEPTH, 2).run(() -> p("inner", DEPTH.get()));
      System.gc();
      p("outer", DEPTH.get());
      t("overflow", () -> {
        descend();
        return null;
      });
      p("after", DEPTH.get());
    });
    p("bound", DEPTH.isBound());
    Thread.startVirtualThread(() -> ScopedValue.where(DEPTH, 7).run(() -> p("virtual", DEPTH.get()))).join();
  }

  public static void main(String[] args) throws Exception {
    life();
    manyAtOnce();
    sockets();
    scopedValues();
  }
}
