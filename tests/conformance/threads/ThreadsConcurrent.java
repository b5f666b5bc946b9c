// Executors, futures, locks, atomics, concurrent maps, fork/join and parallel streams.
// gc-stress: 64
import static support.Printing.*;

import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.*;

public class ThreadsConcurrent {
  static class Fibonacci extends RecursiveTask<Integer> {
    final int n;
    Fibonacci(int n) {
      this.n = n;
    }
    @Override protected Integer compute() {
      if (n < 2) return n;
      ForkJoinTask<Integer> left = new Fibonacci(n - 1).fork();
      return new Fibonacci(n - 2).compute() + left.join();
    }
  }

  public static void main(String[] args) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(4);
    ConcurrentMap<Integer, Long> sums = new ConcurrentHashMap<>();
    AtomicLong atomic = new AtomicLong();
    LongAdder adder = new LongAdder();
    Lock lock = new ReentrantLock();
    int[] guarded = {0};
    List<Callable<Integer>> jobs = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      int id = i;
      jobs.add(() -> {
        for (int n = 0; n < 2000; n++) {
          sums.merge(n % 7, (long) id, Long::sum);
          atomic.addAndGet(n);
          adder.increment();
          lock.lock();
          try {
            guarded[0]++;
          } finally {
            lock.unlock();
          }
        }
        return 100 / (id - 3);
      });
    }
    for (Future<Integer> result : pool.invokeAll(jobs)) t("future", result::get);
    p(new TreeMap<>(sums), atomic, adder, guarded);
    BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(2);
    pool.submit(() -> {
      for (int i = 1; i <= 200; i++) queue.put(i);
      return null;
    });
    long hash = 0;
    for (int i = 0; i < 200; i++) hash = hash * 31 + queue.take();
    p("queue", hash, queue.poll(5, TimeUnit.MILLISECONDS));
    p(CompletableFuture.supplyAsync(() -> 6, pool).thenCombine(CompletableFuture.supplyAsync(() -> 7), (a, b) -> a * b)
        .thenApply(n -> "answer " + n).get());
    pool.shutdown();
    p("terminated", pool.awaitTermination(1, TimeUnit.MINUTES));
    t("rejected", () -> pool.submit(() -> 1));
    p("fibonacci", new ForkJoinPool(3).invoke(new Fibonacci(18)));
    p("parallel", LongStream.range(0, 50000).parallel().map(n -> n * n).sum(),
        IntStream.range(0, 200).parallel().filter(n -> n % 23 == 0).boxed().toList());
  }
}
