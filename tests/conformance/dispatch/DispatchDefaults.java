// Defaults, diamonds, re-abstraction, miranda methods, super calls, nestmates and bridges.
import static support.Printing.*;

import java.util.*;

public class DispatchDefaults {
  interface Top {
    default String who() {
      return "Top";
    }
  }

  interface Left extends Top {
    default String who() {
      return "Left>" + Top.super.who();
    }
  }

  interface Right extends Top {}
  interface Blank extends Left {
    String who();
  }

  interface Other {
    default String who() {
      return hidden();
    }
    private String hidden() {
      return "Other.hidden";
    }
    static String tool() {
      return "static";
    }
  }

  static class Diamond implements Right, Left {}
  static class OnlyRight implements Right {}
  static class Refined extends OnlyRight implements Left {}
  static class Unrelated {
    public String who() {
      return "Unrelated";
    }
  }

  static class ClassWins extends Unrelated implements Left, Blank {}
  static class Chooses implements Left, Other {
    public String who() {
      return Left.super.who() + "+" + Other.super.who();
    }
  }

  abstract static class Miranda implements Blank {
    String twice() {
      return who() + who();
    }
  }

  static class Filled extends Miranda {
    public String who() {
      return "Filled";
    }
    @Override public String toString() {
      return "filled";
    }
    @Override public int hashCode() {
      return 77;
    }
  }

  static class ViaSuper extends Refined {
    public String who() {
      return "ViaSuper>" + super.who();
    }
  }

  static class Secretive {
    private String id() {
      return "Secretive";
    }
  }

  static class Shadow extends Secretive {
    public String id() {
      return "Shadow";
    }
  }

  static class Box<T> {
    Object get() {
      return "Box";
    }
    String put(T value) {
      return "Box.put";
    }
  }

  static class TextBox extends Box<String> {
    @Override String get() {
      return "TextBox";
    }
    @Override String put(String value) {
      return "TextBox.put";
    }
  }

  @SuppressWarnings({
    "rawtypes", "unchecked"
  }) public static void main(String[] args) {
    for (Top x : new Top[] {new Diamond(), new OnlyRight(), new Refined(), new ClassWins(), new Chooses(), new Filled(),
        new ViaSuper(), null}) {
      t(x == null ? "null" : x.getClass().getSimpleName(), () ->
          Arrays.asList(x.who(), x instanceof Left l ? l.who() : "-", x instanceof Right r ? r.who() : "-",
          x instanceof OnlyRight o ? o.who() : "-", x instanceof Other o ? o.who() : "-"));
    }
    Miranda miranda = new Filled();
    Blank blank = miranda;
    p(miranda.who(), miranda.twice(), blank.toString(), blank.hashCode(), blank.equals(miranda),
        blank.getClass().getSimpleName(), Other.tool());
    Secretive secretive = new Shadow();
    p(secretive.id(), ((Shadow) secretive).id());
    t("private on null", () -> ((Secretive) null).id());
    Box raw = new TextBox();
    p(raw.get(), raw.put("x"));
    t("bridge cast", () -> raw.put(1));
    Object array = new int[] {1, 2};
    p(array.equals(array), array.getClass().getSuperclass(), ((int[]) array).clone(), array instanceof Cloneable);
  }
}
