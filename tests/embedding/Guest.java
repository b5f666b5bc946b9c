package demo;

import java.util.concurrent.atomic.AtomicInteger;

/** What the host calls in embedding.cpp. */
public class Guest {
    private static final AtomicInteger counter = new AtomicInteger();

    static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
    static int count() { return counter.incrementAndGet(); }
    static String nothing() { return null; }
    static int recurse(int depth) { return recurse(depth + 1) + 1; }
    static void fail(String message) { throw new IllegalStateException(message); }
    static int length(String text) { return text.length(); }
    int notStatic() { return 0; }

    static boolean same(boolean value) { return value; }
    static byte same(byte value) { return value; }
    static char same(char value) { return value; }
    static short same(short value) { return value; }
    static long same(long value) { return value; }
    static float same(float value) { return value; }
    static double same(double value) { return value; }
    static String same(String value) { return new String(value.toCharArray()); }

    static String mix(byte b, long j, String s, double d, boolean z, String t) {
        return new StringBuilder().append(b).append(j).append(s).append(d).append(z).append(t).toString();
    }

    static int churn(int arrays) {
        int sum = 0;
        for (int i = 0; i < arrays; i++) sum += new int[1000].length;
        return sum;
    }

    /** Starts threads that would never end by themselves. */
    static void linger() {
        new Thread(() -> { while (true) counter.get(); }).start();
        new Thread(() -> {
            try {
                Thread.sleep(Long.MAX_VALUE);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }).start();
    }
}
