/** Runs every family of op many times over, so that one that left a native frame behind would exhaust the stack. */
public class Marathon {
    interface Step { int next(int value); }

    static class Up implements Step {
        int calls;
        public int next(int value) { calls++; return value + 3; }
    }

    static class Down extends Up {
        @Override public int next(int value) { return super.next(value) - 5; }
    }

    static long total;
    static final RuntimeException SIGNAL = new IllegalStateException();

    static synchronized double arithmetic(int i, long l, float f, double d) {
        int a = (i * 7 - i / 3 + i % 5 << 2 >> 1 >>> 1 & 0xFFF | 8) ^ -i;
        long b = (l * 7 - l / 3 + l % 5 << 2 >> 1 >>> 1 & 0xFFF | 8) ^ -l;
        float c = -f * 2 - f / 3 + f % 5;
        double e = -d * 2 - d / 3 + d % 5;
        return (b < l ? (byte) a : (char) a) + (c > f ? (short) b : (long) c) + (e <= d ? (int) e : (float) e);
    }

    static long arrays(int i) {
        byte[] bytes = {(byte) i};
        char[] chars = {(char) i};
        short[] shorts = {(short) i};
        long[] longs = {i};
        float[] floats = {i};
        double[] doubles = {i};
        int[][] grid = new int[2][2];
        grid[1][i & 1] += bytes[0] + chars[0] + shorts[0] + grid.length;
        return grid[1][0] + longs[0] + (long) (floats[0] + doubles[0]);
    }

    static int branches(int i, Object any) {
        int dense = switch (i & 3) { case 0 -> 5; case 1 -> 6; case 2 -> 7; default -> 8; };
        int sparse = switch (i % 1000) { case 1 -> 1; case 100 -> 2; case 900 -> 3; default -> 4; };
        try {
            if (any instanceof Down) throw SIGNAL;
            synchronized (any) {
                return dense + sparse + ((Up) any).calls;
            }
        } catch (IllegalStateException e) {
            return e == SIGNAL ? dense : sparse;
        }
    }

    public static void main(String[] args) {
        Up[] steps = {new Up(), new Down()};
        int[] copy = new int[1];
        for (int i = 0; i < 200_000; i++) {
            int captured = i;
            Step lambda = value -> value ^ captured;
            Step step = steps[i & 1];
            System.arraycopy(new int[] {i}, 0, copy, 0, 1);
            total += step.next(i) + steps[i & 1].next(copy[0]) + lambda.next("text".charAt(i & 3));
            total += (long) arithmetic(i, i * 31L, i, Math.sqrt(i)) + arrays(i) + branches(i, step);
        }
        System.out.println(total);
    }
}
