package demo;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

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

    static String threadFacts() {
        Thread current = Thread.currentThread();
        return current.isDaemon() + " " + (current.getContextClassLoader() == ClassLoader.getSystemClassLoader());
    }

    /** Never returns, whatever is thrown at it. */
    static void hang(String way) {
        while (true) {
            try {
                switch (way) {
                    case "loop" -> { while (true) {} }
                    case "recursion" -> fib(100);
                    case "allocation" -> churn(Integer.MAX_VALUE);
                    case "sleep" -> Thread.sleep(Long.MAX_VALUE);
                    case "join" -> Thread.currentThread().join();
                    case "read" -> System.in.read();
                    case "initialiser" -> new Endless();
                    case "reflection" -> Guest.class.getDeclaredMethod("hang", String.class).invoke(null, "loop");
                    case "handle" -> MethodHandles.lookup()
                        .findStatic(Guest.class, "hang", MethodType.methodType(void.class, String.class)).invoke("sleep");
                    case "loader" -> Class.forName("Any", false, new ClassLoader() {
                        @Override protected synchronized Class<?> findClass(String name) { hang("loop"); return null; }
                    });
                    case "overflow" -> overflowForEver();
                    default -> Class.forName(way).getMethod("run").invoke(null);
                }
            } catch (Throwable e) {
                counter.incrementAndGet();
            }
        }
    }

    private static class Endless {
        static { hang("loop"); }
    }

    private static void overflowForEver() {
        try {
            overflowForEver();
        } finally {
            overflowForEver();
        }
    }

    /** Leaves work for a thread that is no daemon, and for a shutdown hook. */
    static void finishLater() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print("hook")));
        new Thread(() -> {
            LockSupport.parkNanos(20_000_000);
            System.out.print("thread ");
        }).start();
    }

    static boolean faultsAfterTruncation(String path) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path, "rw")) {
            MappedByteBuffer buffer = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, 100);
            file.setLength(0);
            buffer.get(0);
            return false;
        } catch (InternalError e) {
            return true;
        }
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
