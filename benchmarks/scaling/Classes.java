// Defines and runs classes. The arguments are "kept", "dropped" or "hidden", and how many. Hidden classes are dropped
// too; the others have a loader each.
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

public class Classes {
    public static class Counter implements IntSupplier {
        static int count;

        @Override public int getAsInt() {
            return ++count;
        }
    }

    static class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = Classes.class.getResourceAsStream("Classes$Counter.class").readAllBytes();
        List<Class<?>> kept = new ArrayList<>();
        int sum = 0;
        for (int left = Integer.parseInt(args[1]); left > 0; left--) {
            Class<?> type = args[0].equals("hidden")
                ? MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass()
                : new Loader().define(bytes);
            sum += ((IntSupplier) type.getConstructor().newInstance()).getAsInt();
            if (args[0].equals("kept")) kept.add(type);
        }
        System.out.println(sum + " run, " + kept.size() + " kept");
    }
}
