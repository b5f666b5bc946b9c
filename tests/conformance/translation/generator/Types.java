package generator;

import java.util.List;
import java.util.Random;
import org.objectweb.asm.Type;

/** The generator's types are descriptors, and two kinds of int that seldom make an instruction fail. */
final class Types {
  static final String OBJECT = "Ljava/lang/Object;", STRING = "Ljava/lang/String;", BASE = "Lw/Base;";
  static final String INDEX = "index", DIVISOR = "divisor";

  static final List<String> NUMBERS = List.of("I", "J", "F", "D");
  static final List<String> ELEMENTS = List.of("Z", "B", "C", "S", "I", "J", "F", "D", BASE);
  static final List<String> ARRAYS = ELEMENTS.stream().map(element -> "[" + element).toList();
  private static final List<String> COMMON = List.of("I", "I", "I", "J", "J", "F", "D", BASE, BASE, OBJECT);

  private Types() {}

  static <T> T pick(Random random, List<T> from) {
    return from.get(random.nextInt(from.size()));
  }

  static String any(Random random) {
    return random.nextInt(8) != 0 ? pick(random, COMMON) : random.nextInt(5) != 0 ? pick(random, ARRAYS) : STRING;
  }

  static boolean isReference(String type) {
    return type.charAt(0) == 'L' || type.charAt(0) == '[';
  }

  static boolean fits(String type, String wanted) {
    return type.equals(wanted) || wanted.equals(OBJECT) && isReference(type);
  }

  static String onStack(String type) {
    return "ZBCS".contains(type) ? "I" : type;
  }

  static int slots(String type) {
    return type.equals("J") || type.equals("D") ? 2 : 1;
  }

  /** The variant for a type of an instruction on ints. */
  static int opcode(String type, int forInt) {
    return Type.getType(type).getOpcode(forInt);
  }

  static String internalName(String type) {
    return Type.getType(type).getInternalName();
  }
}
