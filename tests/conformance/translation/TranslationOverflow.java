// Stack overflow in every kind of call, before and after the code is hot. Each leaves the thread fit to go on.
// options: -Xss256k
// gc-stress: 1024
import static support.Printing.*;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.function.IntSupplier;

public class TranslationOverflow {
  interface Face {
    int throughInterface();
    default int throughDefault() { return throughPrivate() + 1; }
    private int throughPrivate() { return throughDefault() + 1; }
  }

  static class Parent implements Face {
    int virtual() { return virtual() + 1; }
    int special() { return special() + 1; }
    @Override public int throughInterface() { return ((Face) this).throughInterface() + 1; }
    synchronized int locked() { return locked() + 1; }
  }

  static class Child extends Parent {
    @Override int special() { return super.special() + 1; }
  }

  static class Chain {
    final Chain next = new Chain();
  }

  static class Initialiser {
    static int value = direct();
  }

  static class AtTheBottom {
    static int value = Integer.parseInt("7");
  }

  static final Parent CHILD = new Child();
  static IntSupplier lambda;
  static Method reflected;
  static MethodHandle handle;
  static int entered, left;

  static int direct() { return direct() + 1; }
  static long wide(long a, double b, Object c, long d) { return wide(d, b, c, a) + 1; }
  static synchronized int classLocked() { return classLocked() + 1; }
  static int reflective() throws Exception { return (int) reflected.invoke(null) + 1; }
  static int handled() throws Throwable { return (int) handle.invokeExact() + 1; }
  static int withNative() { return new Object().hashCode() + new int[1].clone()[0] + withNative(); }
  static int concatenating(int depth) { return ("at " + depth).length() + concatenating(depth + 1); }

  static void withFinally() {
    entered++;
    try {
      synchronized (CHILD) {
        withFinally();
      }
    } finally {
      left++;
    }
  }

  /** Each frame on the way back tries again, until one has the room. */
  static Object retrying(Case action) throws Throwable {
    try {
      return retrying(action);
    } catch (StackOverflowError e) {
      return action.run();
    }
  }

  static void overflow(String label, Case body) {
    int overflows = 0;
    for (int attempt = 0; attempt < 3; attempt++) {
      try {
        body.run();
      } catch (Throwable e) {
        while (e.getCause() != null) e = e.getCause();
        if (e instanceof StackOverflowError) overflows++;
      }
    }
    p(label, overflows, Thread.holdsLock(CHILD), Thread.holdsLock(TranslationOverflow.class));
  }

  static int initialiseLate() {
    try {
      return AtTheBottom.value;
    } catch (NoClassDefFoundError e) {
      return 7;  // whether the initialiser had begun when the stack ran out depends on the sizes of frames
    }
  }

  public static void main(String[] args) throws Exception {
    lambda = () -> lambda.getAsInt() + 1;
    reflected = TranslationOverflow.class.getDeclaredMethod("reflective");
    handle = MethodHandles.lookup().findStatic(TranslationOverflow.class, "handled", MethodType.methodType(int.class));
    overflow("static", TranslationOverflow::direct);
    overflow("wide", () -> wide(1, 2, CHILD, 3));
    overflow("virtual", CHILD::virtual);
    overflow("super", CHILD::special);
    overflow("interface", CHILD::throughInterface);
    overflow("default and private", CHILD::throughDefault);
    overflow("synchronized", CHILD::locked);
    overflow("static synchronized", TranslationOverflow::classLocked);
    overflow("constructor", Chain::new);
    overflow("lambda", lambda::getAsInt);
    overflow("reflection", TranslationOverflow::reflective);
    overflow("method handle", TranslationOverflow::handled);
    overflow("natives", TranslationOverflow::withNative);
    overflow("concatenation", () -> concatenating(0));
    overflow("finally", () -> {
      withFinally();
      return null;
    });
    p("every finally ran", entered == left);
    t("initialiser", () -> Initialiser.value);
    t("initialiser again", () -> Initialiser.value);
    t("first call at the bottom", () -> retrying(() -> "translated"));
    t("initialiser at the bottom", () -> retrying(TranslationOverflow::initialiseLate));
  }
}
