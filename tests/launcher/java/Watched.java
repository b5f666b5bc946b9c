import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.util.function.IntSupplier;

/** Runs the static method that its argument names, for a trace or a profile to be checked. */
public class Watched {
    interface Sized { int size(); }
    static class Small implements Sized { public int size() { return 1; } }
    static class Large implements Sized { public int size() { return 2; } }
    static class Larger extends Large {}
    static class Broken { static int value = Integer.parseInt("x"); }

    static class Loud {
        static long total;
        byte flag;
        double weight;

        static { System.out.println("initialised"); }
    }

    public static class Temporary implements IntSupplier {
        public int getAsInt() { return ((Object) "").hashCode(); }
    }

    static double mix(long big, float small, String text, int[][] grid, Class<?> type, Object none) {
        double sum = big + small;
        return sum;
    }

    static void values() { mix(1L << 40, 1.5f, "a\n\u00e9\ud800", new int[2][], int.class, null); }

    static synchronized int fail(Sized none) { return none.size(); }

    static void exceptions() {
        try {
            fail(null);
        } catch (NullPointerException expected) {
            try {
                Broken.value++;
            } catch (ExceptionInInitializerError alsoExpected) {
                return;
            }
        }
    }

    static Object moves() {
        Object kept = new Small();
        System.gc();
        new Large();
        return kept;
    }

    static void threads() throws InterruptedException {
        Thread other = new Thread(Watched::values, "other");
        other.start();
        other.join();
    }

    static int measure(Sized each) { return each.size(); }

    static void calls() {
        // Often enough for an optimiser to take the calls away, if it were let.
        for (int round = 0; round < 3000; round++) measure(new Small());
        for (int round = 0; round < 200; round++) measure(new Large());
        for (int round = 0; round < 10; round++) measure(new Larger());
        System.exit(0);
    }

    static void indirectly() throws Throwable {
        MethodHandle size = MethodHandles.lookup().findVirtual(Sized.class, "size", MethodType.methodType(int.class));
        for (int round = 0; round < 5; round++) System.out.println((int) size.invokeExact((Sized) new Large()));
        for (int round = 0; round < 3; round++) System.out.println(Sized.class.getMethod("size").invoke(new Small()));
    }

    static WeakReference<Class<?>> useOnce(byte[] bytes) throws Exception {
        Class<?> type = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
        ((IntSupplier) type.getConstructor().newInstance()).getAsInt();
        return new WeakReference<>(type);
    }

    static void unloading() throws Exception {
        byte[] bytes = Watched.class.getResourceAsStream("Watched$Temporary.class").readAllBytes();
        for (int round = 0; round < 4; round++) {
            WeakReference<Class<?>> type = useOnce(bytes);
            System.gc();
            System.out.println(type.get());
        }
    }

    public static void main(String[] arguments) throws Exception {
        Watched.class.getDeclaredMethod(arguments[0]).invoke(null);
    }
}
