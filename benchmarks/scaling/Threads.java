// Has as many threads alive at once as its argument says. Then each allocates a little, and ends.
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

public class Threads {
    static Object litter;

    public static void main(String[] args) throws InterruptedException {
        Thread[] threads = new Thread[Integer.parseInt(args[0])];
        Semaphore gate = new Semaphore(0);
        AtomicInteger finished = new AtomicInteger();
        for (int index = 0; index < threads.length; index++) {
            threads[index] = new Thread(() -> {
                gate.acquireUninterruptibly();
                for (int round = 0; round < 200; round++) litter = new byte[100];
                finished.incrementAndGet();
            });
            threads[index].start();
        }
        gate.release(threads.length);
        for (Thread thread : threads) thread.join();
        System.out.println(finished);
    }
}
