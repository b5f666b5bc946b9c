// Memory segments, stack walking without methods, and phantom references, as JDK 25 implements them.
// release: 25
// gc-stress: 256
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static support.Printing.*;

import java.lang.StackWalker.Option;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.PhantomReference;
import java.util.Set;

public class Java25Library {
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

  public static void main(String[] args) throws Exception {
    segments();
    walk(40);
    var phantom = new PhantomReference<>(args, null);
    p(phantom.refersTo(args));
    phantom.clear();
    p(phantom.refersTo(null));
  }
}
