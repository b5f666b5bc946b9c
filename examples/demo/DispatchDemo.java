/** Times virtual and interface calls. With a policy's name it prints one row of a table, and without, the heading. */
public class DispatchDemo {
  static final int CALLS = 1_000_000;
  static final int ATTEMPTS = 5;

  interface Polygon {
    int corners();
  }

  abstract static class Shape implements Polygon {}

  static class Triangle extends Shape {
    @Override public int corners() { return 3; }
  }

  static class Quadrilateral extends Shape {
    @Override public int corners() { return 4; }
  }

  // These two inherit the method, so a search has further to go.
  static class Rectangle extends Quadrilateral {}

  static class Square extends Rectangle {}

  static int corners;

  static void callThroughClass(Shape[] shapes) {
    for (int i = 0; i < CALLS; i++) corners += shapes[i & 3].corners();
  }

  static void callThroughInterface(Polygon[] polygons) {
    for (int i = 0; i < CALLS; i++) corners += polygons[i & 3].corners();
  }

  static double nanosecondsPerCall(Runnable calls) {
    long best = Long.MAX_VALUE;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      long start = System.nanoTime();
      calls.run();
      best = Math.min(best, System.nanoTime() - start);
    }
    return (double) best / CALLS;
  }

  public static void main(String[] args) {
    if (args.length == 0) {
      System.out.println("Nanoseconds for one call, loop included, by the number of receiver classes at the site\n");
      System.out.printf("%-24s%14s%14s%14s%14s%n", "--dispatch=", "virtual, 1", "interface, 1", "virtual, 4",
          "interface, 4");
      return;
    }
    Shape[] alike = {new Square(), new Square(), new Square(), new Square()};
    Shape[] mixed = {new Triangle(), new Quadrilateral(), new Rectangle(), new Square()};
    System.out.printf("%-24s", args[0]);
    // The uniform array goes first, while each call site has seen one class only.
    for (Shape[] shapes : new Shape[][] {alike, mixed}) {
      System.out.printf("%14.1f", nanosecondsPerCall(() -> callThroughClass(shapes)));
      System.out.printf("%14.1f", nanosecondsPerCall(() -> callThroughInterface(shapes)));
    }
    System.out.println();
  }
}
