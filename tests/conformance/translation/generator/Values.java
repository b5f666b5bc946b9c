package generator;

import static generator.Types.*;
import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.ops;

import generator.Operations.Operation;
import java.util.*;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Emits random straight-line code, and tracks the types on the operand stack and in the locals. */
class Values {
  private static final Operations BUILT_IN = Operations.builtIn();
  /** For `dup` to `swap`: the slots that each moves, and those that it moves them over. */
  private static final int[][] SHUFFLES = {{1, 0}, {1, 1}, {1, 2}, {2, 0}, {2, 1}, {2, 2}, {1, 1}};

  final Random random;
  final MethodVisitor m;
  List<String> stack = new ArrayList<>();
  /** Null where a local is unusable. */
  String[] locals;
  /** For each open handler, the locals that have kept their types since its range began. */
  final Deque<String[]> guarded = new ArrayDeque<>();

  private final Operations callees;
  private final int arguments, gap;
  private int line;

  Values(Random random, MethodVisitor m, Operations callees, List<String> parameters) {
    this.random = random;
    this.m = m;
    this.callees = callees;
    arguments = parameters.stream().mapToInt(Types::slots).sum();
    locals = new String[arguments + 2 + random.nextInt(6)];
    gap = oneIn(50) ? 1021 - arguments : 0;  // so that the locals straddle the limit of short operands
    int next = 0;
    for (String parameter : parameters) {
      locals[next] = parameter;
      next += slots(parameter);
    }
  }

  boolean oneIn(int count) { return random.nextInt(count) == 0; }
  int slotOf(int local) { return local < arguments ? local : local + gap; }
  String top() { return stack.get(stack.size() - 1); }
  String pop() { return stack.remove(stack.size() - 1); }

  static void intersect(String[] kept, String[] other) {
    for (int local = 0; local < kept.length; local++) {
      if (kept[local] != null && (other[local] == null || !fits(other[local], kept[local]))) kept[local] = null;
    }
  }

  void localsChanged() {
    for (String[] kept : guarded) intersect(kept, locals);
  }

  /** A random local of the type, or -1. */
  int localOf(String type) {
    int start = random.nextInt(locals.length);
    for (int step = 0; step < locals.length; step++) {
      int local = (start + step) % locals.length;
      if (locals[local] != null && fits(locals[local], type)) return local;
    }
    return -1;
  }

  void load(int local) {
    m.visitVarInsn(opcode(locals[local], ILOAD), slotOf(local));
    stack.add(locals[local]);
  }

  void store(int local) {
    String type = pop();
    m.visitVarInsn(opcode(type, ISTORE), slotOf(local));
    if (local > 0 && locals[local - 1] != null && slots(locals[local - 1]) == 2) locals[local - 1] = null;
    if (slots(type) == 2) locals[local + 1] = null;
    locals[local] = type;
    localsChanged();
  }

  void storeAnywhere() {
    int same = oneIn(2) ? localOf(top()) : -1;
    store(same >= 0 ? same : random.nextInt(locals.length - 1));
  }

  void increment() {
    int local = localOf("I");
    if (local >= 0) m.visitIincInsn(slotOf(local), (short) Probe.INTS[random.nextInt(Probe.INTS.length)]);
  }

  void probe(String name, String descriptor) {
    m.visitMethodInsn(INVOKESTATIC, Operations.PROBE, name, descriptor, false);
  }

  /** Takes the top value into the checksum. */
  void report() {
    String type = pop();
    probe("mix", "(" + (isReference(type) ? OBJECT : type) + ")V");
  }

  void consume() {
    if (oneIn(6)) m.visitInsn(slots(pop()) == 2 ? POP2 : POP);
    else report();
  }

  void pushInt(int value) {
    if (value >= -1 && value <= 5) m.visitInsn(ICONST_0 + value);
    else if (value == (short) value) m.visitIntInsn(value == (byte) value ? BIPUSH : SIPUSH, value);
    else m.visitLdcInsn(value);
  }

  /** A constant or a new object, which is never null. */
  void fresh(String type) {
    double real = Probe.REALS[random.nextInt(Probe.REALS.length)];
    switch (type) {
      case "I" -> pushInt(Probe.INTS[random.nextInt(oneIn(2) ? 3 : Probe.INTS.length)]);
      case "J", "F", "D" -> {
        if (oneIn(4)) m.visitInsn((type.equals("J") ? LCONST_0 : type.equals("F") ? FCONST_0 : DCONST_0) + line % 2);
        else if (type.equals("J")) m.visitLdcInsn(Probe.LONGS[random.nextInt(Probe.LONGS.length)]);
        else if (type.equals("F")) m.visitLdcInsn((float) real);
        else m.visitLdcInsn(real);
      }
      case STRING -> m.visitLdcInsn(oneIn(2) ? "latin" : "\u03b1\u03b2\u03b3\u03b4");
      case BASE, OBJECT -> support.Assembly.create(m, oneIn(8) ? "w/Final" : "w/Base");
      default -> {
        m.visitInsn(ICONST_4);
        Operations.newArray(m, type.substring(1));
      }
    }
    stack.add(type);
  }

  /** A value that differs from call to call. */
  void input(String type) {
    if (type.equals(BASE) || type.equals(OBJECT)) {
      probe("receiver", "()" + OBJECT);
      if (type.equals(BASE)) m.visitTypeInsn(CHECKCAST, "w/Base");
    } else if (isReference(type)) {
      m.visitFieldInsn(GETSTATIC, "w/Base", Operations.field("static", type), type);
    } else {
      probe("next" + type, "()" + type);
    }
    stack.add(type);
  }

  /** Pushes a value of the type, from an expression at most `depth` deep. */
  void produce(String type, int depth) {
    if (type.equals(INDEX) || type.equals(DIVISOR)) {
      produceTamed(type.equals(INDEX), depth);
      return;
    }
    int local = oneIn(4) ? -1 : localOf(type);
    List<Operation> sources = (oneIn(3) && !callees.giving(type).isEmpty() ? callees : BUILT_IN).giving(type);
    if (depth > 0 && oneIn(2)) {
      apply(pick(random, sources), 0, depth - 1);
    } else if (local >= 0) {
      load(local);
    } else if (isReference(type) && oneIn(60)) {
      m.visitInsn(ACONST_NULL);
      stack.add(type);
    } else if (oneIn(type.equals(BASE) ? 1 + line % 2 : 3)) {
      input(type);
    } else {
      fresh(type);
    }
    stack.set(stack.size() - 1, type);
  }

  private void produceTamed(boolean isIndex, int depth) {
    if (!isIndex && oneIn(3)) {
      fresh("I");
      return;
    }
    if (oneIn(3)) {
      pushInt(oneIn(30) ? random.nextInt(6) - 1 : random.nextInt(3) + 1);
      stack.add("I");
      return;
    }
    produce("I", depth);
    if (!oneIn(10)) ops(m, ICONST_3, isIndex ? IAND : IOR);
  }

  /** The first `present` operands are on the stack already. */
  private void apply(Operation operation, int present, int depth) {
    List<String> operands = operation.operands();
    for (String operand : operands.subList(present, operands.size())) produce(operand, depth);
    Label here = new Label();
    m.visitLabel(here);
    m.visitLineNumber(++line, here);
    operation.code().accept(m);
    stack.subList(stack.size() - operands.size(), stack.size()).clear();
    if (!operation.result().equals("V")) stack.add(operation.result());
  }

  /** How many of these operands the top of the stack can supply. */
  int present(List<String> operands) {
    for (int count = Math.min(operands.size(), stack.size()); count > 0; count--) {
      int matched = 0;
      while (matched < count && fits(stack.get(stack.size() - count + matched), operands.get(matched))) matched++;
      if (matched == count) return count;
    }
    return 0;
  }

  /** Applies an operation, if possible to what is on the stack. */
  void operate() {
    Operations table = oneIn(3) && !callees.all.isEmpty() ? callees : BUILT_IN;
    int reach = Math.min(stack.size(), 1 + random.nextInt(2));
    List<Operation> fitting = reach == 0 || oneIn(5) ? List.of() : table.taking(stack.get(stack.size() - reach));
    Operation operation = pick(random, fitting.isEmpty() ? table.all : fitting);
    apply(operation, present(operation.operands()), 1);
  }

  /** Where the values begin that fill the top `count` slots, or -1 if that would split one. */
  private int startOfSlots(int count) {
    int index = stack.size();
    while (count > 0 && index > 0) count -= slots(stack.get(--index));
    return count == 0 ? index : -1;
  }

  void shuffle() {
    int which = random.nextInt(SHUFFLES.length);
    int moved = startOfSlots(SHUFFLES[which][0]), below = startOfSlots(SHUFFLES[which][0] + SHUFFLES[which][1]);
    if (moved < 0 || below < 0) return;
    m.visitInsn(DUP + which);
    stack.addAll(below, List.copyOf(stack.subList(moved, stack.size())));
    if (DUP + which == SWAP) pop();
  }
}
