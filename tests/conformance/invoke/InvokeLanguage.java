// Lambdas, method references, string concatenation, records, enum and string switches, streams.
import static support.Printing.*;

import java.io.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

public class InvokeLanguage {
  record Point(int x, long y, double z, String name) implements Serializable {
    Point {
      if (x < 0) throw new IllegalArgumentException();
    }
  }

  enum Op implements IntBinaryOperator {
    ADD {
      public int applyAsInt(int a, int b) {
        return a + b;
      }
    }, MUL {
      public int applyAsInt(int a, int b) {
        return a * b;
      }
    }
  }

  interface Marker {}
  interface Task extends Function<Integer, String>, Serializable {}

  static long widen(long value) {
    return value << 32;
  }

  static String join(String... parts) {
    return String.join("/", parts);
  }

  static int word(String s) {
    return switch (s) {
      case "Aa" -> 1;
      case "BB" -> 2;
      case "" -> 3;
      default -> 0;
    };
  }

  static Object copy(Object value) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }

  public static void main(String[] args) {
    Function<Integer, Long> widened = InvokeLanguage::widen;
    BinaryOperator<String> joined = InvokeLanguage::join;
    IntFunction<int[][]> arrays = int[][]::new;
    Object marked = (Runnable & Marker) () -> {};
    p(widened.apply(3), joined.apply("a", "b"), arrays.apply(2), marked instanceof Marker);
    t("unbox null", () -> widened.apply(null));
    t("bound null", () -> {
      String none = null;
      Supplier<String> s = none::trim;
      return "linked";
    });
    byte b = -1;
    char c = 'c';
    short s = 300;
    float f = 1.5f;
    double d = -0.0;
    long l = Long.MIN_VALUE;
    Object none = null;
    p("" + b + c + s + f + d + l + none + true + (b + c) + ("\1" + c + "\2").length());
    Task task = n -> "captured " + l + " " + n;
    t("serializable", () -> ((Task) copy(task)).apply(9));
    t("not serializable", () -> copy(widened));
    Point point = new Point(1, 2, Double.NaN, null);
    p(point, point.equals(new Point(1, 2, Double.NaN, null)), point.equals(new Point(1, 2, 0, null)),
        point.hashCode() == new Point(1, 2, Double.NaN, null).hashCode());
    t("compact constructor", () -> new Point(-1, 0, 0, ""));
    t("record copy", () -> copy(point));
    for (Op op : Op.values()) p(op, op.ordinal(), op.applyAsInt(6, 7), op.getClass() == Op.class, switch (op) {
      case ADD -> "+";
      case MUL -> "*";
    });
    t("valueOf", () -> Op.valueOf("SUB"));
    p(word("Aa"), word("BB"), word("C#"), word(""));
    t("null switch", () -> word(null));
    p(IntStream.rangeClosed(1, 20).boxed()
        .collect(Collectors.groupingBy(n -> n % 3, TreeMap::new, Collectors.summingInt(n -> n))));
    p(Stream.iterate(1L, n -> n * 3).map(Long::toHexString).filter(x -> x.length() > 2).limit(5).toList());
    p(Stream.of("b c", "a b").flatMap(x -> Arrays.stream(x.split(" "))).distinct().sorted(Comparator.reverseOrder())
        .toList());
  }
}
