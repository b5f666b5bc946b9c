// Racing class initialisation, thread locals, and one call site shared by threads with different receivers.
import static support.Printing.*;

import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class ThreadsSharedSite {
  static final AtomicInteger RUNS = new AtomicInteger();
  static final ThreadLocal<long[]> TOTAL = ThreadLocal.withInitial(() -> new long[1]);

  static class Slow {
    static int value;
    static {
      RUNS.incrementAndGet();
      value = 1;
      try {
        Thread.sleep(50);
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
      value = 2;
    }
  }

  interface Coded {
    int code();
  }

  abstract static class Item implements Coded {}
  static class A extends Item {
    public int code() {
      return 1;
    }
  }

  static class B extends Item {
    public int code() {
      return 10;
    }
  }

  static class C extends B {
    public int code() {
      return 100;
    }
  }

  static class D extends A {
    public int code() {
      return 1000;
    }
  }

  static int shared(Item item, Coded coded) {
    return item.code() + 2 * coded.code();
  }

  public static void main(String[] args) throws Exception {
    Item[] items = {new A(), new B(), new C(), new D()};
    CyclicBarrier barrier = new CyclicBarrier(items.length);
    long[][] results = new long[items.length][];
    Thread[] threads = new Thread[items.length];
    for (int i = 0; i < threads.length; i++) {
      int id = i;
      threads[i] = new Thread(() -> {
        try {
          barrier.await();
        } catch (Exception e) {
          throw new AssertionError(e);
        }
        int seen = Slow.value;
        long[] total = TOTAL.get();
        for (int n = 0; n < 200000; n++) total[0] += shared(items[id], items[3 - id]);
        results[id] = new long[] {seen, TOTAL.get()[0]};
      });
      threads[i].start();
    }
    for (int i = 0; i < threads.length; i++) {
      threads[i].join();
      p("thread", i, results[i]);
    }
    p("initialiser runs", RUNS, "main total", TOTAL.get());
  }
}
