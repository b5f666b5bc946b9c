class Animal {
  String greet(Animal other) { return "animal greets animal"; }
  String greet(Dog other) { return "animal greets dog"; }
}

class Dog extends Animal {
  @Override String greet(Animal other) { return "dog greets animal"; }
  @Override String greet(Dog other) { return "dog greets dog"; }
}

public class Overloading {
  static String meet(Animal one, Animal other) { return one.greet(other); }

  public static void main(String[] arguments) {
    System.out.println(meet(new Dog(), new Dog()));
  }
}
