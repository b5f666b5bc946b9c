interface Artist { String draw(); }
interface Cowboy { default void ride() {} String draw(); }

class Person {
  String name() { return "someone"; }
  void sleep() {}
}

class Remington extends Person implements Artist, Cowboy {
  @Override String name() { return "Frederic"; }
  @Override public String draw() { return "a horse"; }
}

public class Tables {
  static void call(Remington one, Artist same, Cowboy again) {
    one.draw();
    same.draw();
    again.draw();
  }

  public static void main(String[] arguments) {
    Remington one = new Remington();
    call(one, one, one);
    call(one, one, one);
  }
}
