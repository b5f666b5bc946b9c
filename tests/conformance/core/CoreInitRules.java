// Failed and cyclic class initialisation, interface initialisation, string identity and System.exit.
import static support.Printing.*;

import java.util.*;

public class CoreInitRules {
  static int note(String name) {
    p("init", name);
    return 1;
  }

  static class Broken {
    static int value = 1 / (note("Broken") - 1);
  }

  static class BrokenChild extends Broken {
    static int own = note("BrokenChild");
  }

  static class Fatal {
    static int value = note("Fatal");
    static {
      if (value == 1) throw new AssertionError();
    }
  }

  static class Ping {
    static int value = Pong.value + 1;
  }

  static class Pong {
    static int value = Ping.value + 10;
  }

  static class Early {
    static final Early ONE = new Early();
    static int a;
    static int b = 0;
    Early() {
      a++;
      b++;
    }
  }

  interface Plain {
    int MARK = note("Plain");
  }

  interface WithDefault {
    int MARK = note("WithDefault");
    default void run() {}
  }

  interface Derived extends WithDefault {
    int OWN = note("Derived");
  }

  static class Both implements Plain, Derived {
    static int mark = note("Both");
  }

  public static void main(String[] args) {
    try {
      p(Broken.value);
    } catch (ExceptionInInitializerError e) {
      p(e.getClass(), e.getCause().getClass());
    }
    t("again", () -> Broken.value);
    t("child", () -> BrokenChild.own);
    t("child again", () -> new BrokenChild());
    t("error", () -> Fatal.value);
    t("error again", () -> Fatal.value);
    p("cycle", Ping.value, Pong.value);
    p("early", Early.a, Early.b);
    t("class", () -> Both.mark);
    t("interface field", () -> Derived.OWN);
    t("plain", () -> Plain.MARK);
    String built = new StringBuilder("lit").append("eral").toString();
    p(built == "literal", built.equals("literal"), "lit" + "eral" == "literal", built.intern() == "literal");
    String wide = "a\0\u00e9\u20ac\ud83d\ude00";
    p(wide.length(), wide.hashCode(), wide.codePoints().toArray(), wide.indexOf(0x1f600), wide.compareTo("a\0z"));
    p(Integer.valueOf(127) == Integer.valueOf(127), "a,b,,c,,".split(","), " x ".strip().repeat(3));
    Map<String, Integer> counts = new TreeMap<>();
    for (String word : "to be or not to be".split(" ")) counts.merge(word, 1, Integer::sum);
    p(counts, new HashSet<>(counts.keySet()), new ArrayDeque<>(counts.values()));
    t("fail fast", () -> {
      for (String key : counts.keySet()) counts.remove(key);
      return counts;
    });
    try {
      System.exit(42);
    } finally {
      p("not reached");
    }
  }
}
