class Base { int size = 1; }
class Derived extends Base { int size = 2; }

public class Fields {
  static int both(Derived object) { return ((Base) object).size * 10 + object.size; }

  public static void main(String[] arguments) {
    System.out.println(both(new Derived()));
  }
}
