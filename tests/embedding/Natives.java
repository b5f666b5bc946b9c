package demo;

import java.util.concurrent.FutureTask;

/** What the host binds in callbacks.cpp. */
public class Natives {
    static class Early {
        static final int ANSWER = answer();

        static native int answer();
    }

    static class Mine extends RuntimeException {}

    int base = 10;

    static native int add(int a, int b);
    static native double add(double a, double b);
    static native String mix(byte b, long j, String s, double d, boolean z, int[] numbers, Object last);
    static native Object boxed();
    static native String[] split(String text);
    static native void act();
    static native int down(int depth);
    native int plus(long amount);
    native int twice(int value);

    static String callMix() { return mix((byte) -1, 1L << 40, "é😀", 0.5, true, new int[] {1, 2}, null); }
    static int up(int depth) { return down(depth) + 1; }
    static void fail() { throw new Mine(); }

    static double addOften(int times) {
        double sum = 0;
        for (int i = 0; i < times; i++) sum = add(sum, 0.5);
        return sum;
    }

    static String outcome() {
        try {
            act();
            return "nothing";
        } catch (Mine e) {
            return "mine from " + e.getStackTrace()[0].getMethodName();
        } catch (Throwable e) {
            return e.toString();
        }
    }

    static int upOnNewThread(int depth) throws Exception {
        FutureTask<Integer> task = new FutureTask<>(() -> up(depth));
        new Thread(task).start();
        return task.get();
    }
}
