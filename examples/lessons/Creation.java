class Parent {
  static int made = 0;
  Parent() { made++; }
}

class Child extends Parent {
  static final long FIRST_ID = made + 100L;
}

public class Creation {
  public static void main(String[] arguments) {
    Child child = new Child();
  }
}
