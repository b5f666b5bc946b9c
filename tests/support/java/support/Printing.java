package support;

import java.util.Arrays;

/** Terse output for conformance programs, which are judged by what they print. */
public final class Printing {
  /** An expression that may throw anything. */
  public interface Case {
    Object run() throws Throwable;
  }

  private Printing() {}

  /** The value as text, with arrays of any depth spelled out. */
  public static String show(Object value) {
    String text = Arrays.deepToString(new Object[] {value});
    return text.substring(1, text.length() - 1);
  }

  /** Prints the values on one line. */
  public static void p(Object... values) {
    StringBuilder line = new StringBuilder();
    for (Object value : values) line.append(line.length() == 0 ? "" : " ").append(show(value));
    System.out.println(line);
  }

  /** Tries a case and prints its value or the class of what it throws; messages differ between VMs. */
  public static void t(String label, Case body) {
    try {
      p(label, "=", body.run());
    } catch (Throwable e) {
      p(label, "throws", e.getClass().getName());
    }
  }

  /** As {@link #t}, with the message and the cause's class, for where programs rely on the wording. */
  public static void why(String label, Case body) {
    try {
      p(label, "=", body.run());
    } catch (Throwable e) {
      p(label, "throws", e, e.getCause() == null ? "" : e.getCause().getClass());
    }
  }
}
