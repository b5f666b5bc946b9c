// Integer and floating-point edge cases: overflow, division, shifts, NaN and conversions.
import static support.Printing.*;

public class CoreArithmetic {
  public static void main(String[] args) {
    int[] ints = {0, 1, -1, 7, -7, 31, 32, 65, Integer.MAX_VALUE, Integer.MIN_VALUE};
    for (int a : ints) {
      p("narrow", a, (byte) a, (int) (char) a, (short) a, -a, hex((float) a));
      for (int b : ints) t("int " + a + " " + b, () ->
          new int[] {a + b, a - b, a * b, a / b, a % b, a << b, a >> b, a >>> b, a & b, a | b, a ^ b});
    }
    long[] longs = {0, -1, 3, 63, 64, 1L << 32, (1L << 53) + 1, Long.MAX_VALUE, Long.MIN_VALUE};
    for (long a : longs) {
      p("convert", a, (int) a, hex((float) a), hex((double) a), -a);
      for (long b : longs) t("long " + a + " " + b, () ->
          new Object[] {a + b, a - b, a * b, a / b, a % b, a << b, a >> b, a >>> b, a < b, a == b});
    }
    double[] doubles = {0.0, -0.0, 1.5, -5.5, 0.1, 3e9, -1e19, Double.MIN_VALUE, Double.MAX_VALUE, Double.NaN,
        Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
    for (double a : doubles) {
      float f = (float) a;
      p("saturate", hex(a), (int) a, (long) a, (int) f, (long) f, (byte) a, (int) (char) f, hex(-a), hex(-f));
      for (double b : doubles) {
        float g = (float) b;
        p("double", hex(a + b), hex(a - b), hex(a * b), hex(a / b), hex(a % b), a < b, a <= b, a > b, a >= b, a == b,
            a != b);
        p("float", hex(f + g), hex(f - g), hex(f * g), hex(f / g), hex(f % g), f < g, !(f <= g), f > g, !(f >= g),
            f == g);
      }
    }
  }

  static String hex(double value) {
    return Double.toHexString(value);
  }
}
