// The messages of NullPointerExceptions: each kind of failed instruction, and each kind of expression that was null.
// options: -XX:-OmitStackTraceInFastThrow
import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.*;
import static support.Printing.*;

import java.lang.invoke.*;
import java.util.*;
import java.util.function.*;
import org.objectweb.asm.*;

public class InvokeNullMessages {
  static class Node {
    Node next;
    long wide;
    int index;
    Node[] children = new Node[2];

    Node find(String key, Object[] more, StringBuilder text, long n, Map.Entry<?, ?> entry) {
      return null;
    }

    private int secret() {
      return next.next.index;
    }
  }

  static Node none;
  static int[] ints;
  static Object[][] grid = new Object[200][1];
  static MethodHandle noHandle;
  static VarHandle noVariable;
  static Runnable noTask;

  static <T> T nothing() {
    return null;
  }

  static int zero() {
    return 0;
  }

  static int parameters(long a, Node b, Node c, int which) {
    if (which == 0) return b.index;
    if (which == 1) c = b;
    return c.index;
  }

  static int reassignedLater(Node node) {
    int sum = 0;
    for (int i = 0; i < 5; i++) {
      sum += node.index;
      node = node.next;
    }
    return sum;
  }

  static int inHandler(Node node) {
    node = null;
    try {
      throw new IllegalStateException();
    } catch (IllegalStateException e) {
      return node.index;
    }
  }

  static Object nameless(int access, boolean withTable, int local) throws Throwable {
    ClassWriter w = type(ACC_PUBLIC, "Nameless", OBJECT);
    method(w, ACC_PUBLIC | access, "run", "(J[I)I", m -> {
      Label start = new Label(), end = new Label();
      m.visitLabel(start);
      m.visitInsn(ACONST_NULL);
      m.visitVarInsn(ASTORE, 5);
      m.visitVarInsn(ALOAD, local);
      ops(m, ICONST_0, SWAP, DUP_X1, ARRAYLENGTH, IRETURN);
      m.visitLabel(end);
      if (withTable) m.visitLocalVariable("named", "[I", null, start, end, local);
    });
    Class<?> type = loader().define(w.toByteArray());
    try {
      return type.getMethod("run", long.class, int[].class).invoke(type.getConstructor().newInstance(), 0, null);
    } catch (java.lang.reflect.InvocationTargetException e) {
      throw e.getCause();
    }
  }

  static void actions() {
    why("length", () -> ints.length);
    why("iaload", () -> ints[0]);
    why("iastore", () -> ints[0] = 1);
    why("lastore", () -> ((long[]) null)[0] = 1);
    why("faload", () -> ((float[]) null)[0]);
    why("dastore", () -> ((double[]) null)[0] += 1);
    why("baload", () -> ((boolean[]) null)[0]);
    why("castore", () -> ((char[]) null)[0] = 'c');
    why("saload", () -> ((short[]) null)[0]);
    why("aastore", () -> ((Object[]) null)[0] = "");
    why("getfield", () -> none.next);
    why("putfield", () -> none.wide = 1);
    why("virtual", () -> none.find("", null, null, 1, null));
    why("private", () -> none.secret());
    why("interface", () -> ((List<?>) null).size());
    why("string", () -> ((String) null).concat(""));
    why("builder", () -> ((StringBuilder) null).append(new StringBuffer()));
    why("clone", () -> ints.clone());
    why("unbox", () -> InvokeNullMessages.<Integer>nothing() + 1);
    why("throw", () -> { throw InvokeNullMessages.<Error>nothing(); });
    why("monitor", () -> { synchronized (none) { return 0; } });
    why("method handle", () -> (int) noHandle.invokeExact(1L));
    why("var handle", () -> (int) noVariable.get(none));
  }

  static void expressions() {
    Node ring = new Node();
    ring.next = ring;
    why("this", () -> new Node().secret());
    why("element", () -> grid[130][0].hashCode());
    why("computed index", () -> grid[zero() + 1][zero()].hashCode());
    why("field index", () -> ring.children[ring.next.index].index);
    why("deep", () -> ring.next.next.next.next.next.next.children[1].index);
    why("result", () -> ring.find("", null, null, 1, null).index);
    why("field of result", () -> Objects.requireNonNull(ring).children[0].index);
    why("new", () -> new Node().next.index);
    why("new array", () -> (new Node[1])[0].index);
    why("merged", () -> (zero() == 0 ? none : ring).index);
    why("merged array", () -> (zero() == 0 ? grid[0] : grid[1])[0].hashCode());
    why("deep array", () -> (new Object[1][1][1][1][1][1][1])[0][0][0][0][0][0][0].hashCode());
    why("parameter", () -> parameters(0, null, null, 0));
    why("assigned parameter", () -> parameters(0, null, null, 2));
    why("loop", () -> reassignedLater(new Node()));
    why("handler", () -> inHandler(ring));
    why("static nameless", () -> nameless(ACC_STATIC, false, 2));
    why("instance nameless", () -> nameless(0, false, 3));
    why("local nameless", () -> nameless(0, false, 5));
    why("named", () -> nameless(0, true, 5));
  }

  static void withoutMessage() {
    why("explicit", () -> { throw new NullPointerException(); });
    why("required", () -> Objects.requireNonNull(null));
    why("native", () -> java.lang.reflect.Array.getLength(null));
    Function<String, Integer> length = String::length;
    why("hidden frame", () -> length.apply(null));
    why("refilled", () -> {
      try {
        return none.index;
      } catch (NullPointerException e) {
        throw e.fillInStackTrace();
      }
    });
  }

  public static void main(String[] args) {
    actions();
    expressions();
    withoutMessage();
    Set<String> whenHot = new TreeSet<>();
    Node node = new Node();
    for (int i = 0; i < 3000; i++) {
      node.next = i % 1000 == 999 ? null : node;
      try {
        node.secret();
      } catch (NullPointerException e) {
        whenHot.add(e.getMessage());
      }
    }
    p(whenHot);
  }
}
