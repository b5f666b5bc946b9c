// Memory segments, stack walking without methods, and reflection on fields, as JDK 25 implements them.
// release: 25
// gc-stress: 256
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static support.Printing.*;

import java.lang.StackWalker.Option;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.PhantomReference;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Set;

public class Java25Library {
  public static class Fields {
    public static long shared = 1L << 40;
    public volatile int number = -7;
    public char letter = 'x';
    public String text = "before";
    public final Object fixed = "fixed";
    private double hidden = 0.5;
  }

  static class Late {
    static int value = 5;
  }

  record Point(int x) {}

  static void segments() {
    MemorySegment escaped;
    try (Arena arena = Arena.ofShared()) {
      MemorySegment numbers = escaped = arena.allocate(JAVA_INT, 4);
      for (int i = 0; i < 4; i++) numbers.setAtIndex(JAVA_INT, i, i * i);
      p(numbers.toArray(JAVA_INT), numbers.get(JAVA_LONG, 8), arena.allocateFrom("text").getString(0));
      p(numbers.mismatch(MemorySegment.ofArray(new int[] {0, 1, 5, 9})));
      t("beyond", () -> numbers.getAtIndex(JAVA_INT, 4));
    }
    t("closed", () -> escaped.get(JAVA_INT, 0));
  }

  static void walk(int depth) {
    if (depth > 0) {
      walk(depth - 1);
      return;
    }
    StackWalker classes = StackWalker.getInstance(Set.of(Option.DROP_METHOD_INFO, Option.RETAIN_CLASS_REFERENCE));
    p(classes.getCallerClass(), classes.walk(frames -> frames.map(frame -> frame.getDeclaringClass()).toList().size()));
    t("dropped", () -> classes.walk(frames -> frames.findFirst().orElseThrow().getMethodName()));
    StackWalker methods = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);
    p(methods.walk(frames -> frames.map(frame -> frame.getMethodType() + " " + frame).distinct().toList()).toString());
  }

  static void fields() throws Exception {
    Fields target = new Fields();
    for (boolean overrides : new boolean[] {false, true}) {
      for (Field field : Fields.class.getDeclaredFields()) {
        field.setAccessible(overrides);
        why(field.getName(), () -> field.get(target));
        why("  as int", () -> field.getInt(target));
        why("  as long", () -> field.getLong(target));
        why("  of another", () -> field.get("other"));
        t("  of null", () -> field.get(null));
        for (Object value : new Object[] {null, "after", 300, 'y', 2.5}) {
          why("  set", () -> {
            field.set(target, value);
            return field.get(target);
          });
        }
      }
    }
    for (Field field : List.of(Late.class.getDeclaredField("value"), Point.class.getDeclaredField("x"))) {
      field.setAccessible(true);
      p(field.get(new Point(4)));
      t("set", () -> {
        field.set(new Point(4), 6);
        return Late.value;
      });
    }
  }

  public static void main(String[] args) throws Exception {
    segments();
    walk(40);
    fields();
    var phantom = new PhantomReference<>(args, null);
    p(phantom.refersTo(args));
    phantom.clear();
    p(phantom.refersTo(null));
  }
}
