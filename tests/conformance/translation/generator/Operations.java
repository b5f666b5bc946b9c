package generator;

import static generator.Types.*;
import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.ops;

import java.util.*;
import java.util.function.Consumer;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Straight-line code that methods are made of, found by the type that it takes first or gives. */
final class Operations {
  record Operation(List<String> operands, String result, Consumer<MethodVisitor> code) {}

  static final String PROBE = "generator/Probe";
  /** The types of the fields of `Base`. Each has a plain, a volatile and a static field. */
  static final List<String> FIELDS = new ArrayList<>(ELEMENTS);

  static {
    FIELDS.addAll(ARRAYS);
    FIELDS.addAll(List.of(OBJECT, STRING));
  }

  final List<Operation> all = new ArrayList<>();
  private final Map<String, List<Operation>> byResult = new HashMap<>(), byOperand = new HashMap<>();

  List<Operation> giving(String type) { return byResult.getOrDefault(type, List.of()); }
  List<Operation> taking(String type) { return byOperand.getOrDefault(type, List.of()); }

  static String field(String prefix, String type) { return prefix + FIELDS.indexOf(type); }

  void add(String result, Consumer<MethodVisitor> code, String... operands) {
    Operation added = new Operation(List.of(operands), onStack(result), code);
    all.add(added);
    byResult.computeIfAbsent(added.result, key -> new ArrayList<>()).add(added);
    if (operands.length > 0) byOperand.computeIfAbsent(operands[0], key -> new ArrayList<>()).add(added);
  }

  void add(String result, int opcode, String... operands) {
    add(result, m -> m.visitInsn(opcode), operands);
  }

  void addCall(int opcode, String owner, String name, String descriptor, String... receiver) {
    List<String> operands = new ArrayList<>(List.of(receiver));
    for (Type parameter : Type.getArgumentTypes(descriptor)) operands.add(parameter.getDescriptor());
    add(Type.getReturnType(descriptor).getDescriptor(),
        m -> m.visitMethodInsn(opcode, owner, name, descriptor, opcode == INVOKEINTERFACE),
        operands.toArray(String[]::new));
  }

  /** All but the calls of generated methods. */
  static Operations builtIn() {
    Operations table = new Operations();
    NUMBERS.forEach(table::addArithmetic);
    FIELDS.forEach(table::addField);
    ELEMENTS.forEach(table::addArray);
    table.addConversions();
    table.addTypeTests();
    table.addLibraryCalls();
    return table;
  }

  private void addArithmetic(String type) {
    for (int each : new int[] {IADD, ISUB, IMUL}) add(type, opcode(type, each), type, type);
    add(type, opcode(type, INEG), type);
    addCall(INVOKESTATIC, PROBE, "next" + type, "()" + type);
    addCall(INVOKESTATIC, "java/lang/Math", "abs", "(" + type + ")" + type);
    for (String name : List.of("min", "max")) {
      addCall(INVOKESTATIC, "java/lang/Math", name, "(" + type + type + ")" + type);
    }
    for (int each : new int[] {IDIV, IREM}) add(type, opcode(type, each), type, type.equals("I") ? DIVISOR : type);
    if ("FD".contains(type)) return;
    for (int each : new int[] {IAND, IOR, IXOR}) add(type, opcode(type, each), type, type);
    for (int each : new int[] {ISHL, ISHR, IUSHR}) add(type, opcode(type, each), type, "I");
  }

  private void addConversions() {
    int conversion = I2L;
    for (String from : NUMBERS) {
      for (String to : NUMBERS) if (!to.equals(from)) add(to, conversion++, from);
    }
    for (int each : new int[] {I2B, I2C, I2S}) add("I", each, "I");
    add("I", LCMP, "J", "J");
    for (int each : new int[] {FCMPL, FCMPG}) add("I", each, "F", "F");
    for (int each : new int[] {DCMPL, DCMPG}) add("I", each, "D", "D");
  }

  private void addField(String type) {
    for (String prefix : isReference(type) ? List.of("plain") : List.of("plain", "volatile")) {
      add(type, m -> m.visitFieldInsn(GETFIELD, "w/Base", field(prefix, type), type), BASE);
      add("V", m -> m.visitFieldInsn(PUTFIELD, "w/Base", field(prefix, type), type), BASE, onStack(type));
    }
    add(type, m -> m.visitFieldInsn(GETSTATIC, "w/Base", field("static", type), type));
    add("V", m -> m.visitFieldInsn(PUTSTATIC, "w/Base", field("static", type), type), onStack(type));
    add(type, m -> m.visitFieldInsn(GETSTATIC, "w/Constants", field("final", type), type));
  }

  static void newArray(MethodVisitor m, String element) {
    if (isReference(element)) m.visitTypeInsn(ANEWARRAY, internalName(element));
    else m.visitIntInsn(NEWARRAY, T_BOOLEAN + "ZCFDBSIJ".indexOf(element));
  }

  private void addArray(String element) {
    String array = "[" + element;
    add(element, opcode(element, IALOAD), array, INDEX);
    add("V", opcode(element, IASTORE), array, INDEX, onStack(element));
    add("I", ARRAYLENGTH, array);
    add(array, m -> {
      ops(m, ICONST_4, IOR, I2B);
      newArray(m, element);
    }, INDEX);
  }

  private void addTypeTests() {
    for (String name : List.of("w/Base", "w/Final", "w/Face", "w/Late", "[I", "[Lw/Face;", "java/lang/String")) {
      add("I", m -> m.visitTypeInsn(INSTANCEOF, name), OBJECT);
      add("I", m -> m.visitTypeInsn(INSTANCEOF, name), BASE);
    }
    for (String name : List.of("w/Base", "w/Base", "w/Final")) add(BASE, m -> m.visitTypeInsn(CHECKCAST, name), BASE);
    add(BASE, m -> m.visitTypeInsn(CHECKCAST, "w/Base"), OBJECT);
    add(OBJECT, m -> m.visitTypeInsn(CHECKCAST, "w/Face"), BASE);
    add(OBJECT, m -> m.visitLdcInsn(Type.getType(BASE)));
    add(OBJECT, m -> {
      ops(m, ICONST_3, IAND, SWAP, ICONST_3, IAND);
      m.visitMultiANewArrayInsn("[[J", 2);
    }, "I", "I");
    add("[" + BASE, m -> {
      ops(m, ICONST_4);
      newArray(m, "Lw/Final;");
    });
  }

  private void addLibraryCalls() {
    add("I", m -> m.visitFieldInsn(GETSTATIC, PROBE, "phase", "I"));
    add(OBJECT, m -> m.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Object", "getClass", "()Ljava/lang/Class;", false),
        BASE);
    add("I", m -> m.visitMethodInsn(INVOKEVIRTUAL, "java/lang/String", "charAt", "(I)C", false), STRING, INDEX);
    add("I", m -> {
      ops(m, ICONST_4);
      m.visitMethodInsn(INVOKESTATIC, "java/util/Objects", "checkIndex", "(II)I", false);
    }, INDEX);
    addCall(INVOKEVIRTUAL, "java/lang/String", "length", "()I", STRING);
    addCall(INVOKESTATIC, "java/lang/Math", "sqrt", "(D)D");
    addCall(INVOKESTATIC, "java/lang/Float", "intBitsToFloat", "(I)F");
    addCall(INVOKESTATIC, "java/lang/Double", "longBitsToDouble", "(J)D");
    addCall(INVOKESTATIC, "java/lang/Double", "doubleToLongBits", "(D)J");
  }
}
