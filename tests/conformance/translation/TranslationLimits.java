// Methods and hierarchies at the limits of the class file format.
// options: -Xss16m
// gc-stress: 1024
// timeout: 120
import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.*;
import static support.Printing.*;

import java.lang.reflect.Method;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import support.Loader;

public class TranslationLimits {
  static final int CALLS = 700, TYPES = 1000;

  static void mostLocals(MethodVisitor m) {
    int[] references = {2, 1023, 1024, 4096, 32768, 65534};
    for (int local : references) {
      Bytecode.text(m, 1);
      m.visitVarInsn(ASTORE, local);
      m.visitIincInsn(1, 1);
    }
    m.visitLdcInsn(1L << 40);
    m.visitVarInsn(LSTORE, 65532);
    m.visitInsn(ICONST_0);
    m.visitVarInsn(ISTORE, 50000);
    Label loop = new Label();
    m.visitLabel(loop);
    Bytecode.churn(m);
    m.visitIincInsn(50000, 1);
    m.visitVarInsn(ILOAD, 50000);
    m.visitInsn(ICONST_3);
    m.visitJumpInsn(IF_ICMPLT, loop);
    m.visitVarInsn(LLOAD, 65532);
    m.visitMethodInsn(INVOKESTATIC, "java/lang/Long", "toString", "(J)Ljava/lang/String;", false);
    for (int local : references) {
      m.visitVarInsn(ALOAD, local);
      Bytecode.concat(m);
    }
    m.visitInsn(ARETURN);
  }

  /** References and longs alternate. At the very top, every eighth call divides by zero. */
  static void deepStack(MethodVisitor m, int pairs) {
    Label start = new Label(), handler = new Label();
    m.visitTryCatchBlock(start, handler, handler, null);
    m.visitLabel(start);
    Bytecode.text(m, 1);
    for (int pair = 0; pair < pairs; pair++) {
      m.visitInsn(DUP);
      m.visitVarInsn(ILOAD, 1);
      ops(m, I2L, DUP2_X1, POP2);
      m.visitIincInsn(1, 8);
    }
    Bytecode.churn(m);
    m.visitInsn(ICONST_1);
    Bytecode.bits(m, 7);
    ops(m, IDIV, POP);
    for (int pair = 0; pair < pairs; pair++) {
      ops(m, POP, L2I);
      m.visitVarInsn(ILOAD, 1);
      m.visitInsn(IADD);
      m.visitVarInsn(ISTORE, 1);
    }
    Bytecode.text(m, 1);
    Bytecode.concat(m);
    m.visitInsn(ARETURN);
    m.visitLabel(handler);
    m.visitMethodInsn(INVOKEVIRTUAL, OBJECT, "getClass", "()Ljava/lang/Class;", false);
    m.visitInsn(ARETURN);
  }

  /** 65,535 bytes, in a loop whose jumps need 32 bits. */
  static void longest(MethodVisitor m) {
    Label loop = new Label(), done = new Label();
    m.visitLabel(loop);
    for (int part = 0; part < 5459; part++) {
      Label skip = new Label();
      m.visitVarInsn(ILOAD, 1);
      m.visitIntInsn(SIPUSH, part);
      ops(m, IAND, NOP);
      m.visitJumpInsn(IFEQ, skip);
      m.visitIincInsn(1, part % 100);
      m.visitLabel(skip);
    }
    for (int padding = 0; padding < 6; padding++) m.visitInsn(NOP);
    m.visitIincInsn(1, 1);
    Bytecode.bits(m, 1);
    m.visitJumpInsn(IFEQ, done);
    m.visitJumpInsn(GOTO, loop);
    m.visitLabel(done);
    Bytecode.text(m, 1);
    m.visitInsn(ARETURN);
  }

  /** 255 slots of parameters, which are strings but for the last two: a long. */
  static void mostParameters() throws Throwable {
    String descriptor = "(" + "Ljava/lang/String;".repeat(253) + "J)Ljava/lang/String;";
    ClassWriter w = type(ACC_PUBLIC, "Wide", OBJECT);
    method(w, ACC_PUBLIC | ACC_STATIC, "take", descriptor, m -> {
      Bytecode.churn(m);
      m.visitVarInsn(LLOAD, 253);
      m.visitMethodInsn(INVOKESTATIC, "java/lang/Long", "toString", "(J)Ljava/lang/String;", false);
      for (int local : new int[] {0, 1, 127, 128, 251, 252}) {
        m.visitVarInsn(ALOAD, local);
        Bytecode.concat(m);
      }
      m.visitInsn(ARETURN);
    });
    method(w, ACC_PUBLIC | ACC_STATIC, "give", "(I)Ljava/lang/String;", m -> {
      for (int index = 0; index < 253; index++) {
        if (index % 3 == 1) m.visitInsn(DUP);
        else Bytecode.text(m, 0);
        m.visitIincInsn(0, 1);
      }
      m.visitLdcInsn(Long.MIN_VALUE);
      m.visitMethodInsn(INVOKESTATIC, "Wide", "take", descriptor, false);
      m.visitInsn(ARETURN);
    });
    Loader loader = loader().add(w);
    Method give = loader.loadClass("Wide").getMethod("give", int.class);
    int sum = 0;
    for (int call = 0; call < CALLS; call++) sum = sum * 31 + give.invoke(null, call).hashCode();
    Object[] arguments = IntStream.range(0, 254).mapToObj(n -> n < 253 ? "<" + n : (Object) 5L).toArray();
    p("255 parameters", sum, loader.call("Wide", "take", arguments));
  }

  /** Calls `name` through each owner, and tests for each. */
  static void probe(String label, Loader loader, String receiver, int opcode, String... owners) throws Throwable {
    ClassWriter w = type(ACC_PUBLIC, "Probe" + receiver, OBJECT);
    method(w, ACC_PUBLIC | ACC_STATIC, "run", TEXT, m -> {
      m.visitLdcInsn("");
      for (String owner : owners) {
        create(m, receiver);
        m.visitTypeInsn(CHECKCAST, owner);
        m.visitMethodInsn(opcode, owner, opcode == INVOKEVIRTUAL ? "name" : "in" + owner, TEXT,
            opcode == INVOKEINTERFACE);
        Bytecode.concat(m);
      }
      m.visitInsn(ARETURN);
    });
    Method run = loader.add(w).loadClass("Probe" + receiver).getMethod("run");
    t(label, () -> {
      loader.call("Probe" + receiver, "run");  // throws a failure unwrapped
      for (int call = 0; call < CALLS; call++) run.invoke(null);
      return run.invoke(null);
    });
  }

  static void hierarchies() throws Throwable {
    Loader loader = loader();
    String[] interfaces = new String[TYPES];
    for (int number = 0; number < TYPES; number++) {
      ClassWriter w = type(ACC_PUBLIC, "C" + number, number == 0 ? OBJECT : "C" + (number - 1));
      if (number % 300 == 0) returning(w, ACC_PUBLIC, "name", "C" + number);
      loader.add(w).loadClass("C" + number);
      String name = interfaces[number] = "I" + number;
      loader.add(returning(type(INTERFACE, name, OBJECT), ACC_PUBLIC, "in" + name, name));
    }
    loader.add(returning(type(ACC_PUBLIC, "All", OBJECT, interfaces), ACC_PUBLIC, "inI500", "own"));
    probe("deepest", loader, "C999", INVOKEVIRTUAL, "C0", "C7", "C8", "C500", "C999");
    probe("halfway", loader, "C500", INVOKEVIRTUAL, "C0", "C500");
    probe("too shallow", loader, "C998", INVOKEVIRTUAL, "C999");
    probe("interfaces", loader, "All", INVOKEINTERFACE, "I0", "I499", "I500", "I999");
    probe("no interface", loader, "C1", INVOKEINTERFACE, "I999");
  }

  public static void main(String[] args) throws Throwable {
    Bytecode.heat("65,535 locals", CALLS, TranslationLimits::mostLocals);
    for (int pairs : new int[] {680, 683, 2000}) {
      Bytecode.heat("stack of " + 3 * pairs, CALLS, m -> deepStack(m, pairs));
    }
    Bytecode.heat("64 KB", CALLS, TranslationLimits::longest);
    mostParameters();
    hierarchies();
  }
}
