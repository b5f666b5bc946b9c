package demo;

import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** What the host uses in values.cpp. */
public class Values {
    public interface Named {
        String KIND = "named";

        default String greeting() { return "I am " + name(); }
        String name();
    }

    public static class Point implements Named {
        static int made;
        static String note;
        final int id = ++made;
        int x;
        volatile long y;
        byte small;
        Object tag;

        public Point() {}
        public Point(int x, long y) { this.x = x; this.y = y; }
        @Override public String name() { return "point"; }
    }

    public static class Pixel extends Point {
        @Override public String name() { return "pixel"; }
    }

    static class Broken {
        static int value = Integer.parseInt("none");
    }

    static class Circular extends RuntimeException {
        @Override public Throwable getCause() { return this; }
        @Override public String getMessage() { throw new IllegalStateException(); }
    }

    public static String pick(int value) { return "int"; }
    public static String pick(double value) { return "double"; }
    public static String pick(Object value) { return "Object"; }
    public static String pick(CharSequence value) { return "CharSequence"; }
    public static String pick(Collection<?> value) { return "Collection"; }
    public static String pick(List<?> value) { return "List"; }
    private static String pick(String value) { return "private"; }

    static String show(int[] values) { return Arrays.toString(values); }
    static String show(byte[] values) { return Arrays.toString(values); }
    static String show(boolean[] values) { return Arrays.toString(values); }
    static String show(Object[] values) { return Arrays.deepToString(values); }
    static String join(Object first, long second, Object third, Object fourth) { return "" + first + second + third + fourth; }
    static Object same(Object value) { return value; }
    static int xOf(Point point) { return point.x; }
    static double[][] grid() { return new double[][] {{1}, {}, {2, 3}}; }
    static String[] words() { return new String[] {"a", null, "😀"}; }
    static int größe() { return 7; }

    static boolean isCollected(WeakReference<?> reference) {
        System.gc();
        return reference.get() == null;
    }

    /** A Point of another class loader. */
    static Object foreignPoint() throws Exception {
        URL[] path = {Values.class.getProtectionDomain().getCodeSource().getLocation()};
        return new URLClassLoader(path, null).loadClass("demo.Values$Point").getConstructor().newInstance();
    }

    static void failWithCause() {
        try {
            Integer.parseInt("twelve");
        } catch (NumberFormatException e) {
            throw new IllegalStateException("outer", e);
        }
    }

    static void failInCircle() { throw new Circular(); }
}
