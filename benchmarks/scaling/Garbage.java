// options: -Xmx32m
// Allocates as many gigabytes of short-lived objects as its argument says.
public class Garbage {
    static final int OBJECT_BYTES = 128, HEADER_BYTES = 8;

    public static void main(String[] args) {
        byte[][] recent = new byte[256][];
        long count = (Long.parseLong(args[0]) << 30) / OBJECT_BYTES;
        for (long made = 0; made < count; made++) recent[(int) made & 255] = new byte[OBJECT_BYTES - HEADER_BYTES];
        System.out.println(count + " objects");
    }
}
