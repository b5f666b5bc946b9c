class Shape {}
class Square extends Shape {}
class Used { static void run() {} }
class Unused { static void run() {} }

public class Laziness {
  static Shape neverCalled() { return new Square(); }

  public static void main(String[] arguments) {
    if (arguments.length > 0) Unused.run();
    Used.run();
  }
}
