/** The Java side of each crossing. Both VMs run this same class. */
public final class Calls {
    private Calls() {}

    static int add(int a, int b) { return a + b; }
    static int length(String text) { return text.length(); }
    static native int nativeAdd(int a, int b);
    static native int leafAdd(int a, int b);

    static int callNative(int times) {
        int sum = 0;
        for (int i = 0; i < times; i++) sum = nativeAdd(sum, 1);
        return sum;
    }

    static int callLeaf(int times) {
        int sum = 0;
        for (int i = 0; i < times; i++) sum = leafAdd(sum, 1);
        return sum;
    }
}
