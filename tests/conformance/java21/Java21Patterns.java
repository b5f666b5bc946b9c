// Pattern switches and record patterns, both those that the VM links itself and those left to the library.
// release: 21
import static support.Printing.*;

import java.util.List;

public class Java21Patterns {
  sealed interface Shape permits Circle, Box, Corner {}
  record Circle(double radius) implements Shape {}
  record Box<T>(T content, int size) implements Shape {}
  enum Corner implements Shape { LEFT, RIGHT { @Override public String toString() { return "LEFT"; } }, TOP }

  record Faulty(int value) {
    @Override public int value() { throw new IllegalStateException("accessor"); }
  }

  static String byType(Object value) {
    return switch (value) {
      case null -> "nothing";
      case Integer number when number > 9 -> "large";
      case Integer number when number > 0 -> "small";
      case String text when text.isEmpty() -> "empty";
      case Number number -> "number";
      case int[] numbers -> "ints " + numbers.length;
      case Object[] objects -> "objects";
      case CharSequence text -> "text";
      case Box<?>(Box<?>(String inner, var small), int large) when small < large -> "nested " + inner;
      case Box<?>(var content, int size) -> "box " + content;
      case Faulty(int number) -> "unreachable";
      default -> "other";
    };
  }

  static String byText(String text) {
    return switch (text) {
      case "one", "\u4e00" -> "first";
      case String other when other.length() == 3 -> "short";
      case "two", "three" -> "later";
      case String other -> "long";
    };
  }

  static String byConstant(Corner corner, boolean flag) {
    return switch (corner) {
      case LEFT -> "left";
      case Corner any when flag -> "flagged";
      case RIGHT -> "right";
      case Corner any -> "rest";
    };
  }

  static String byQualifiedConstant(Shape shape) {
    return switch (shape) {
      case Corner.LEFT -> "left";
      case Corner corner -> "corner";
      case Circle(double radius) -> "circle " + radius;
      case Box<?> box -> "box";
    };
  }

  static String byNumber(Integer number) {
    return switch (number) {
      case 1, 2 -> "few";
      case Integer other when other < 0 -> "negative";
      default -> "many";
    };
  }

  public static void main(String[] args) {
    Object[] values = {null, 10, 1, 0, "", 2.5, new int[2], new String[0], "x", new StringBuilder(), List.of(),
        new Box<>(new Box<>("core", 1), 2), new Box<>(new Box<>("core", 3), 2), new Box<>(null, 0), new Faulty(1)};
    for (Object value : values) why("type", () -> byType(value));
    for (String text : new String[] {new String("one"), "\u4e00", "two", "three", "", null}) t("text", () -> byText(text));
    for (Corner corner : Corner.values()) p(byConstant(corner, false), byConstant(corner, true));
    t("no constant", () -> byConstant(null, false));
    for (Shape shape : List.of(Corner.LEFT, Corner.RIGHT, new Circle(1), new Box<>(1, 1))) p(byQualifiedConstant(shape));
    p(byNumber(2), byNumber(-1), byNumber(3));

    int digest = 0;
    for (int round = 0; round < 20_000; round++) digest = 31 * digest + byType(values[round % 14]).hashCode();
    p("hot", digest);
  }
}
