package generator;

/** What generated code calls for its inputs, and to report what it has computed. */
public final class Probe {
  /** The superclass of generated objects, which tells them apart. */
  public static class Cell implements Cloneable {
    int serial = ++serials;

    Cell copy() throws CloneNotSupportedException {
      Cell copy = (Cell) clone();
      copy.serial = ++serials;
      return copy;
    }
  }

  static final int[] INTS = {0, 1, -1, 2, 3, 5, 31, 32, 33, 63, 64, 127, 128, -128, -129, 255, 256, 32767, 32768,
      -32768, -32769, 65535, 65536, 0x12345678, Integer.MAX_VALUE, Integer.MIN_VALUE};
  static final long[] LONGS = {0, 1, -1, 2, 63, 64, 32767, 32768, -32768, -32769, Integer.MAX_VALUE, Integer.MIN_VALUE,
      1L << 31, 0xFFFFFFFFL, 1L << 32, -(1L << 32), (1L << 53) + 1, 0x123456789ABCDEFL, Long.MAX_VALUE, Long.MIN_VALUE};
  static final double[] REALS = {0, -0.0, 1, -1, 2, 0.5, -1.5, 3, 32767, 32768, -32768, 1e-40, 0x1p31, -0x1p31,
      0x1p31 - 1, 0x1p63, -0x1p63, 1e30, Float.MAX_VALUE, Double.MIN_VALUE, Double.MAX_VALUE, Double.NaN,
      Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};

  /** 0 to 3. Each phase brings another class of receiver, and the last brings nulls. */
  public static int phase;
  public static int sum;
  public static Object litter;

  private static final boolean TRACES = Boolean.getBoolean("trace");
  private static int state, serials, exceptions;
  private static ClassLoader loader;
  private static Cell[] prototypes;

  private Probe() {}

  public static void start(int seed, ClassLoader world) {
    state = seed;
    serials = exceptions = 0;
    loader = world;
    prototypes = new Cell[World.RECEIVERS.length];
  }

  public static void enterPhase(int next) throws ReflectiveOperationException {
    phase = next;
    if (prototypes[next] == null) {
      prototypes[next] = (Cell) loader.loadClass(World.RECEIVERS[next]).getConstructor().newInstance();
    }
  }

  private static int below(int limit) {
    state = state * 1664525 + 1013904223;
    return (state >>> 8) % limit;
  }

  public static int nextI() { return INTS[below(INTS.length)]; }
  public static long nextJ() { return LONGS[below(LONGS.length)]; }
  public static float nextF() { return (float) nextD(); }
  public static double nextD() { return REALS[below(REALS.length)]; }

  public static Object receiver() throws CloneNotSupportedException {
    return phase == 3 && below(8) == 0 ? null : prototypes[below(phase + 1)].copy();
  }

  public static boolean isPositive(int value) { return value > 0; }
  public static void churn() { litter = new byte[1024]; }

  public static void mix(int value) {
    if (TRACES) System.out.println(value + " " + java.util.Arrays.toString(new Throwable().getStackTrace()));
    sum = Integer.rotateLeft(sum, 5) * 31 + value;
  }

  public static void mix(long value) { mix((int) value * 7 + (int) (value >> 32)); }
  public static void mix(float value) { mix(Float.floatToIntBits(value)); }
  public static void mix(double value) { mix(Double.doubleToLongBits(value)); }

  public static void mix(Object value) {
    if (value instanceof Cell cell) mix(cell.serial);
    else if (value instanceof Class<?> type) mix(type.getName().hashCode());
    else mix(value == null ? -1 : value.getClass().getName().hashCode());
  }

  /** Stack traces are slow to read, so only some count. */
  public static void caught(Throwable thrown) {
    mix(thrown);
    if (exceptions++ % 7 != 0) return;
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (frame.getClassName().startsWith("w.")) mix(frame.getMethodName().hashCode() + frame.getLineNumber());
    }
  }
}
