// Old values on the operand stack while their local changes, across branches and into handlers.
import static support.Printing.*;

public class CoreEvaluationOrder {
  static int counter;
  long field = 5;
  CoreEvaluationOrder next;

  static int bump() {
    return ++counter;
  }

  static int digits(int a, int b, int c) {
    return a * 10000 + b * 100 + c;
  }

  static void locals(int seed) {
    int x = seed;
    p("x + (x = 5)", x + (x = 5), x);
    x = seed;
    x = x++ + x++ * x--;
    p("increments", x);
    x = seed;
    x = x++;
    p("x = x++", x);
    x = seed;
    x += x += x += 2;
    p("compound", x);
    x = seed;
    p("arguments", digits(x, x = x + 1, x++), x);
    x = seed;
    p("across branch", x + (seed > 2 ? (x = 10) : x++) + x);
    x = seed;
    p("short circuit", digits(x, (x++ > 2 && x++ > 4 || --x == 1) ? x : -x, x));
    long y = seed;
    y = y - (y = 1L << 33) + y++;
    p("long", y);
    double d = seed;
    d = d / (d = 4) + d--;
    p("double", d);
    int a = seed, b = 9;
    a = b + 0 * (b = a);
    p("swap", a, b);
    a ^= b ^= a ^= b;
    p("xor", a, b);
    int[] v = {0, 1, 2, 3, 4, 5, 6, 7}, old = v;
    int i = seed;
    v[i] = i = 0;
    v[i++] = v[i++] + i;
    p("index", v, i);
    v[1] = (v = new int[] {8, 9})[0];
    p("array replaced", old, v);
    counter = seed;
    p("static", counter + bump() + counter);
  }

  static String handler(int[] data, int divisor) {
    int stage = 0;
    long total = 100;
    try {
      stage = 1;
      total += data[0];
      stage = 2;
      total = total / divisor;
      stage = 3;
      stage = data[stage++];
    } catch (RuntimeException e) {
      return e.getClass().getSimpleName() + " " + stage + " " + total;
    }
    return "done " + stage + " " + total;
  }

  static int returnsOld(int x) {
    try {
      return x;
    } finally {
      x = -1;
    }
  }

  public static void main(String[] args) {
    for (int seed : new int[] {1, 3, 6}) locals(seed);
    p(handler(null, 1), handler(new int[0], 1), handler(new int[] {1}, 0), handler(new int[] {1}, 2),
        handler(new int[] {1, 2, 3, 44}, 2), returnsOld(8));
    CoreEvaluationOrder first = new CoreEvaluationOrder(), node = first;
    node.next = node = new CoreEvaluationOrder();
    node.field += (node = first).field++;
    p(first.next != null, first.next.next, first.field, first.next.field);
    counter = 0;
    t("null array store", () -> {
      int[] none = null;
      return none[bump()] = bump();
    });
    t("null array update", () -> {
      int[] none = null;
      return none[bump()] += bump();
    });
    t("null receiver", () -> {
      String none = null;
      return none.charAt(bump());
    });
    p("side effects", counter);
  }
}
