package generator;

import static generator.Types.*;
import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.ops;

import java.util.*;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Emits a method's control flow. Jumps go anywhere, also into loops and the ranges of handlers. */
final class Body extends Values {
  private static final int COUNTERS = 2;
  private static final List<String> CAUGHT = Arrays.asList(null, "java/lang/RuntimeException",
      "java/lang/NullPointerException", "java/lang/IndexOutOfBoundsException", "java/lang/ArithmeticException");

  /** A label, and the types that every way to it must provide. */
  private record Target(Label label, List<String> stack, String[] locals) {}

  private final String result;
  /** Targets of forward jumps that are yet to be placed. */
  private final List<Target> pending = new ArrayList<>();
  private final int tallest = oneIn(25) ? 53 : 7;
  private int budget;
  private boolean mayLoop;

  Body(Random random, MethodVisitor m, Operations callees, List<String> parameters, String result) {
    super(random, m, callees, parameters);
    this.result = result;
  }

  void generate(int actions) {
    budget = actions;
    mayLoop = actions > 2;
    if (oneIn(300)) deepenStack();
    // Only the back edges of loops change these counters, so every loop ends.
    for (int counter = 0; mayLoop && counter < COUNTERS; counter++) {
      pushInt(2 + random.nextInt(2));
      m.visitVarInsn(ISTORE, slotOf(locals.length) + counter);
    }
    // The translator treats the slots of the stack from the 64th on apart.
    while (stack.size() < tallest - 7) produce(any(random), 0);
    while (budget > 0) act();
    while (!pending.isEmpty()) {
      if (oneIn(2)) leaveFor(pending.remove(0));
      else place(pending.remove(0));
    }
    leave();
  }

  /** Code that never runs, but gives the method a very deep operand stack. */
  private void deepenStack() {
    Label after = new Label();
    m.visitInsn(ICONST_0);
    m.visitJumpInsn(IFEQ, after);
    for (int opcode : new int[] {LCONST_0, POP2}) for (int count = 0; count < 1030; count++) m.visitInsn(opcode);
    m.visitLabel(after);
  }

  private void block() {
    for (int count = random.nextInt(7); count > 0 && budget > 0; count--) act();
  }

  private void act() {
    budget--;
    int roll = random.nextInt(100);
    if (stack.size() > tallest) consume();
    else if (roll < 22) operate();
    else if (roll < 36) produce(any(random), random.nextInt(2));
    else if (roll < 68) useTop(roll - 36);
    else if (roll < 71) increment();
    else if (roll < 75) probe("churn", "()V");
    else if (roll < 81) branch(forward());
    else if (roll < 87) placePending();
    else if (roll < 90) choice();
    else if (roll < 92) select();
    else if (roll < 96) attempt();
    else if (mayLoop) loop();
  }

  private void useTop(int roll) {
    if (stack.isEmpty()) produce(any(random), 1);
    if (roll < 3) {
      m.visitInsn(slots(top()) == 2 ? DUP2 : DUP);
      stack.add(top());
    }
    if (roll < 14) storeAnywhere();
    else if (roll < 26) shuffle();
    else consume();
  }

  private Target here() { return new Target(new Label(), List.copyOf(stack), locals.clone()); }

  private Target forward() {
    if (pending.isEmpty() || !oneIn(3)) pending.add(here());
    else return pick(random, pending);
    return pending.get(pending.size() - 1);
  }

  private void conformStack(Target target) {
    int same = 0;
    while (same < Math.min(stack.size(), target.stack.size()) && fits(stack.get(same), target.stack.get(same))) same++;
    while (stack.size() > same) consume();
    for (String type : target.stack.subList(same, target.stack.size())) produce(type, random.nextInt(2));
  }

  private void headFor(Target target) {
    conformStack(target);
    intersect(target.locals, locals);
  }

  /** A loop's head is placed already, so its locals must get their types back. */
  private void headBackFor(Target head) {
    conformStack(head);
    for (int local = 0; local < locals.length; local++) {
      if (head.locals[local] == null || locals[local] != null && fits(locals[local], head.locals[local])) continue;
      produce(head.locals[local], 0);
      store(local);
    }
  }

  private void jump(Target target) {
    headFor(target);
    m.visitJumpInsn(GOTO, target.label);
  }

  /** Goes on at a target that the last instruction does not fall into. */
  private void resumeAt(Target target) {
    m.visitLabel(target.label);
    stack = new ArrayList<>(target.stack);
    locals = target.locals.clone();
    localsChanged();
  }

  private void place(Target target) {
    headFor(target);
    resumeAt(target);
  }

  private void leaveFor(Target next) {
    if (oneIn(12)) {
      support.Assembly.create(m, "java/lang/IllegalStateException");
      m.visitInsn(ATHROW);
    } else {
      leave();
    }
    resumeAt(next);
  }

  private void placePending() {
    if (pending.isEmpty()) return;
    Target target = pending.remove(random.nextInt(pending.size()));
    if (oneIn(8)) {
      leaveFor(target);
    } else if (oneIn(3)) {
      jump(forward());
      resumeAt(target);
    } else {
      place(target);
    }
  }

  private void branch(Target target) {
    headFor(target);
    int roll = random.nextInt(12), relation = random.nextInt(6), depth = stack.size();
    int opcode = IFEQ + relation;
    if (roll < 3) {  // the same way for long, so that the other is cold
      m.visitFieldInsn(GETSTATIC, Operations.PROBE, "phase", "I");
      pushInt(1 + random.nextInt(3));
      opcode = IF_ICMPLT + relation % 2;
    } else if (roll < 6) {
      produce("I", 2);
      if (oneIn(2)) opcode = IFEQ + relation % 2;
    } else if (roll < 7) {
      produce(oneIn(2) ? BASE : OBJECT, 1);
      opcode = IFNULL + relation % 2;
    } else {
      String type = roll < 8 ? OBJECT : pick(random, NUMBERS);
      produce(type, 1);
      produce(type, 1);
      if (type.equals(OBJECT)) opcode = IF_ACMPEQ + relation % 2;
      else if (type.equals("I")) opcode = IF_ICMPEQ + relation;
      else m.visitInsn(type.equals("J") ? LCMP : (type.equals("F") ? FCMPL : DCMPL) + random.nextInt(2));
    }
    stack.subList(depth, stack.size()).clear();
    m.visitJumpInsn(opcode, target.label);
  }

  private void choice() {
    Target otherwise = here();
    branch(otherwise);
    block();
    Target end = here();
    jump(end);
    resumeAt(otherwise);
    block();
    place(end);
  }

  private void select() {
    int[] keys = random.ints(random.nextInt(5), 0, 8).map(index -> Probe.INTS[index * 25 / 7])
        .distinct().sorted().toArray();
    Target[] arms = new Target[keys.length + 1];
    Arrays.setAll(arms, index -> here());
    Label[] labels = Arrays.stream(arms).skip(1).map(Target::label).toArray(Label[]::new);
    boolean isTable = keys.length > 0 && oneIn(2);
    produce(isTable ? INDEX : "I", 1);
    int low = oneIn(8) ? Integer.MAX_VALUE - keys.length + 1 : random.nextInt(3) - 1;
    if (isTable) m.visitTableSwitchInsn(low, low + keys.length - 1, arms[0].label, labels);
    else m.visitLookupSwitchInsn(arms[0].label, keys, labels);
    resumeAt(arms[0]);
    pending.addAll(Arrays.asList(arms).subList(1, arms.length));
  }

  private void attempt() {
    Label start = new Label(), end = new Label();
    Target handler = new Target(new Label(), List.of(), locals.clone());
    guarded.push(handler.locals);
    m.visitLabel(start);
    operate();
    block();
    block();
    m.visitLabel(end);
    guarded.pop();
    m.visitTryCatchBlock(start, end, handler.label, pick(random, CAUGHT));
    jump(forward());
    resumeAt(handler);
    if (oneIn(4)) m.visitInsn(POP);
    else probe("caught", "(Ljava/lang/Throwable;)V");
    block();
    if (!pending.isEmpty()) place(pending.remove(pending.size() - 1));
  }

  /** Jumps to the label if the counter has, or has not, run out. */
  private void testCounter(int counter, boolean ifSpent, Label target) {
    m.visitVarInsn(ILOAD, counter);
    int roll = random.nextInt(3);
    if (roll == 0) ops(m, I2L, LCONST_0, LCMP);
    if (roll == 1) m.visitMethodInsn(INVOKESTATIC, Operations.PROBE, "isPositive", "(I)Z", false);
    m.visitJumpInsn(roll == 1 ? ifSpent ? IFEQ : IFNE : ifSpent ? IFLE : IFGT, target);
  }

  private void loop() {
    if (oneIn(2)) while (!stack.isEmpty()) consume();
    int counter = slotOf(locals.length) + random.nextInt(COUNTERS);
    boolean testsFirst = oneIn(2);
    Target head = here(), other = here();
    head.locals[random.nextInt(locals.length)] = null;
    if (!testsFirst && oneIn(2)) m.visitJumpInsn(GOTO, other.label);
    resumeAt(head);
    if (testsFirst) {
      headFor(other);
      testCounter(counter, true, other.label);
    }
    block();
    block();
    if (!testsFirst) place(other);
    headBackFor(head);
    m.visitIincInsn(counter, -1);
    if (testsFirst) {
      m.visitJumpInsn(GOTO, head.label);
      resumeAt(other);
    } else {
      testCounter(counter, false, head.label);
    }
  }

  private void leave() {
    String type = onStack(result);
    for (int local = 0; local < locals.length; local++) {
      if (locals[local] == null || budget == 0 && stack.isEmpty() || oneIn(2)) continue;
      load(local);
      report();
    }
    while (!stack.isEmpty() && !fits(top(), type) && !oneIn(6)) report();
    if (result.equals("Z") && oneIn(2)) {
      Target no = here();
      branch(no);
      ops(m, ICONST_1, IRETURN);
      resumeAt(no);
      m.visitInsn(ICONST_0);
    } else if (!type.equals("V") && (stack.isEmpty() || !fits(top(), type))) {
      produce(type, random.nextInt(2));
    }
    m.visitInsn(opcode(type, IRETURN));
  }
}
