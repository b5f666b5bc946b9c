// Call sites that go from one receiver class to many, and a late subclass overriding a hot getter.
import static support.Printing.*;

import java.util.*;

public class DispatchPhases {
  interface Shape {
    int sides();
  }

  static class Base implements Shape {
    int size = 3;
    public int sides() {
      return 0;
    }
    int size() {
      return size;
    }
  }

  static class S1 extends Base {
    public int sides() {
      return 1;
    }
  }

  static class S2 extends Base {
    public int sides() {
      return 2;
    }
  }

  static class S3 extends S2 {}
  static class S4 extends S3 {
    public int sides() {
      return super.sides() + 2;
    }
  }

  static class S5 extends Base {
    public int sides() {
      return 5;
    }
  }

  static class S6 extends S5 {
    public int sides() {
      return 6;
    }
  }

  static class S7 extends S1 {
    public int sides() {
      return 7;
    }
  }

  static class S8 extends S7 {
    public int sides() {
      return 8;
    }
  }

  static class S9 extends S8 {
    public int sides() {
      return 9;
    }
  }

  static class Late extends Base {
    @Override int size() {
      return -size;
    }
  }

  static Base make(String name) throws Exception {
    return (Base) Class.forName("DispatchPhases$" + name).getDeclaredConstructor().newInstance();
  }

  static long virtual(Base[] all) {
    long h = 0;
    for (int i = 0; i < 20000; i++) h = h * 31 + all[i % all.length].sides();
    return h;
  }

  static long viaInterface(Shape[] all) {
    long h = 0;
    for (int i = 0; i < 20000; i++) h = h * 31 + all[i % all.length].sides();
    return h;
  }

  public static void main(String[] args) throws Exception {
    List<Base> seen = new ArrayList<>();
    for (int i = 1; i <= 9; i++) {
      seen.add(make("S" + i));
      Base[] all = seen.toArray(new Base[0]);
      p("receivers", i, virtual(all), viaInterface(all));
    }
    for (Base one : seen) p("back to one", one.sides(), virtual(new Base[] {one}), viaInterface(new Shape[] {one}));
    try {
      virtual(new Base[] {seen.get(0), null});
    } catch (NullPointerException e) {
      p("null at a hot site");
    }
    Base current = new Base();
    long total = 0;
    for (int i = 1; i <= 200000; i++) {
      if (i == 150000) current = make("Late");
      total += current.size();
      if (i % 25000 == 0) p("getter", i, total);
    }
  }
}
