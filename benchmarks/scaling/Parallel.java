// Prints how much more arithmetic two threads get done in a given time than one.
public class Parallel {
    static volatile long result;

    static void compute() {
        long hash = 1;
        for (int round = 0; round < 50_000_000; round++) hash = hash * 31 + (hash >>> 7) + round;
        result = hash;
    }

    static double nanosecondsFor(int count) throws InterruptedException {
        Thread[] threads = new Thread[count];
        long start = System.nanoTime();
        for (int index = 0; index < count; index++) {
            threads[index] = new Thread(Parallel::compute);
            threads[index].start();
        }
        for (Thread thread : threads) thread.join();
        return System.nanoTime() - start;
    }

    public static void main(String[] args) throws InterruptedException {
        nanosecondsFor(1);  // warms up
        System.out.println(2 * nanosecondsFor(1) / nanosecondsFor(2));
    }
}
