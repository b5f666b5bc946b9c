// Handlers, finally, suppressed exceptions, line numbers, stack overflow and an uncaught exception.
import static support.Printing.*;

public class CoreExceptions {
  static class Resource implements AutoCloseable {
    final String name;
    Resource(String name) {
      this.name = name;
    }
    public void close() {
      p("close", name);
      throw new IllegalStateException(name);
    }
  }

  static int depth, unwound;

  static void dive() {
    depth++;
    try {
      dive();
    } finally {
      unwound++;
    }
  }

  static int exits(int mode) {
    for (int i = 0; i < 2; i++) {
      try {
        try {
          if (mode == 0) return 10;
          if (mode == 1) break;
          if (mode == 2) continue;
          throw new ArithmeticException();
        } finally {
          p("inner", mode, i);
          if (mode == 4) return 40;
        }
      } catch (ArithmeticException e) {
        p("caught", mode);
      } finally {
        p("outer", mode, i);
      }
    }
    return -1;
  }

  static int divide(int n) {
    return n == 0 ? 1 / n : divide(n - 1);
  }

  public static void main(String[] args) {
    for (int mode = 0; mode < 5; mode++) p("result", exits(mode));
    try (Resource a = new Resource("a"); Resource b = new Resource("b")) {
      throw new Error("body");
    } catch (Error e) {
      p(e, e.getSuppressed());
    }
    try {
      divide(2);
    } catch (ArithmeticException e) {
      p(e.getMessage());
      for (StackTraceElement f : e.getStackTrace())
          p(f.getClassName(), f.getMethodName(), f.getFileName(), f.getLineNumber());
    }
    Object text = "text";
    t("cast", () -> (Integer) text);
    t("throw null", () -> {
      throw null;
    });
    t("lock null", () -> {
      Object none = null;
      synchronized (none) {
        return 1;
      }
    });
    t("unbox null", () -> {
      Integer none = null;
      return none + 1;
    });
    t("parse", () -> Integer.parseInt("12x"));
    t("lock released", () -> {
      try {
        synchronized (text) {
          throw new Error();
        }
      } catch (Error e) {
        return Thread.holdsLock(text);
      }
    });
    for (int i = 0; i < 3; i++) {
      depth = unwound = 0;
      try {
        dive();
      } catch (StackOverflowError e) {
        p("overflow", depth > 1000, depth == unwound, e.getStackTrace()[1].getMethodName());
      }
    }
    try {
      throw new UnsupportedOperationException("uncaught");
    } finally {
      p("last finally");
    }
  }
}
