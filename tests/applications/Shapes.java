import java.util.List;
import java.util.stream.Collectors;

/** Input for ecj. */
public class Shapes {
  sealed interface Shape permits Circle, Square {}
  record Circle(double radius) implements Shape {}
  record Square(double side) implements Shape {}

  static double area(Shape shape) {
    int unused;
    return shape instanceof Circle c ? Math.PI * c.radius() * c.radius() : Math.pow(((Square) shape).side(), 2);
  }

  public static void main(String[] arguments) {
    List<Shape> shapes = List.of(new Circle(1), new Square(2));
    System.out.println(shapes.stream().collect(Collectors.toMap(Object::toString, Shapes::area)));
  }
}
