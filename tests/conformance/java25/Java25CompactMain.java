// A compact source file: an instance `main` without parameters, and the language of 25.
// release: 25
import module java.sql;

class Base {
  Base() { IO.println("seen early: " + early()); }

  int early() { return 0; }
}

class Checked extends Base {
  final int value;

  Checked(int value) {
    if (value < 0) throw new IllegalArgumentException("negative");
    this.value = value;
    super();
  }

  @Override int early() { return value; }
}

record Pair(Object left, Object right) {}

final String greeting = "made by the launcher";

void main() {
  IO.println(greeting + " " + getClass().getName() + " " + JDBCType.ARRAY);
  new Checked(3);
  try {
    new Checked(-1);
  } catch (IllegalArgumentException _) {
    IO.println("refused before super()");
  }
  for (Object each : List.of(new Pair(1, "x"), new Pair("x", 1), 'c', 2L)) {
    IO.println(switch (each) {
      case Pair(Integer _, _) -> "starts with a number";
      case Pair _, Character _ -> "pair or character";
      default -> "other";
    });
  }
  IO.println(Stream.of(1, 2, 3, 4, 5).gather(Gatherers.windowFixed(2)).toList());
  IO.println(Stream.of(1, 2, 3).gather(Gatherers.mapConcurrent(2, number -> number * number)).toList());
}
