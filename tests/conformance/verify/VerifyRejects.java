// Ill-typed bytecode, malformed class files and unsupported versions are rejected.
import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.*;
import static support.Printing.*;

import java.util.*;
import java.util.function.*;
import org.objectweb.asm.*;
import support.Loader;

public class VerifyRejects {
  static Object link(byte[] bytes) throws Exception {
    Loader l = loader();
    return Class.forName(l.define(bytes).getName(), true, l).getName();
  }

  static void code(String label, String descriptor, Consumer<MethodVisitor> body) {
    ClassWriter w = new ClassWriter(0);
    w.visit(V17, ACC_PUBLIC | ACC_SUPER, "Subject", null, OBJECT, null);
    method(w, ACC_STATIC, "run", descriptor, body);
    t(label, () -> link(w.toByteArray()));
  }

  static void patched(String label, byte[] good, int offset, int value) {
    byte[] bytes = good.clone();
    bytes[offset] = (byte) value;
    t(label, () -> link(bytes));
  }

  public static void main(String[] args) throws Exception {
    code("control", "()I", m -> ops(m, ICONST_1, IRETURN));
    code("underflow", "()V", m -> ops(m, POP, RETURN));
    code("overflow", "()V", m -> ops(m, LCONST_0, DUP2, DUP2, DUP2, DUP2, RETURN));
    code("falls off the end", "()V", m -> ops(m, NOP));
    code("int as reference", "()Ljava/lang/Object;", m -> ops(m, ICONST_1, ARETURN));
    code("float as int", "()I", m -> ops(m, ICONST_1, FCONST_1, IADD, IRETURN));
    code("void return", "()I", m -> ops(m, RETURN));
    code("half a long", "()V", m -> ops(m, LCONST_1, POP, RETURN));
    code("unset local", "()I", m -> {
      m.visitVarInsn(ILOAD, 2);
      ops(m, IRETURN);
    });
    code("local out of range", "()V", m -> {
      ops(m, ICONST_0);
      m.visitVarInsn(ISTORE, 8);
      ops(m, RETURN);
    });
    code("uninitialised object", "()Ljava/lang/Object;", m -> {
      m.visitTypeInsn(NEW, OBJECT);
      ops(m, ARETURN);
    });
    code("throw a string", "()V", m -> {
      m.visitLdcInsn("x");
      ops(m, ATHROW);
    });
    code("wrong receiver", "(Ljava/lang/Object;)I", m -> {
      m.visitVarInsn(ALOAD, 0);
      m.visitMethodInsn(INVOKEVIRTUAL, "java/lang/String", "length", "()I", false);
      ops(m, IRETURN);
    });
    code("wrong array", "([J)I", m -> {
      m.visitVarInsn(ALOAD, 0);
      ops(m, ICONST_0, IALOAD, IRETURN);
    });
    code("missing frame", "()V", m -> {
      Label end = new Label();
      ops(m, ICONST_0);
      m.visitJumpInsn(IFEQ, end);
      m.visitLabel(end);
      ops(m, RETURN);
    });
    code("wrong frame", "()V", m -> {
      Label end = new Label();
      ops(m, ICONST_0);
      m.visitJumpInsn(GOTO, end);
      m.visitLabel(end);
      m.visitFrame(F_SAME1, 0, null, 1, new Object[] {FLOAT});
      ops(m, RETURN);
    });
    code("bad descriptor", "(V)V", m -> ops(m, RETURN));
    ClassWriter noSuper = type(ACC_PUBLIC, "Subject", OBJECT);
    method(noSuper, ACC_PUBLIC, "<init>", "(I)V", m -> ops(m, RETURN));
    t("constructor without super()", () -> link(noSuper.toByteArray()));
    t("duplicate method", () ->
        link(returning(returning(type(ACC_PUBLIC, "Subject", OBJECT), 0, "m", "a"), 0, "m", "b").toByteArray()));
    t("public private", () ->
        link(returning(type(ACC_PUBLIC, "Subject", OBJECT), ACC_PUBLIC | ACC_PRIVATE, "m", "a").toByteArray()));
    t("final abstract", () -> link(type(ACC_FINAL | ACC_ABSTRACT, "Subject", OBJECT).toByteArray()));
    byte[] good = returning(type(ACC_PUBLIC, "Subject", OBJECT), ACC_PUBLIC, "m", "text").toByteArray();
    patched("magic", good, 0, 0);
    patched("major 44", good, 7, 44);
    patched("major 200", good, 7, 200);
    patched("minor 1", good, 5, 1);
    patched("constant tag", good, 10, 2);
    t("trailing byte", () -> link(Arrays.copyOf(good, good.length + 1)));
    for (int length = 0; length <= good.length; length++) {
      byte[] cut = Arrays.copyOf(good, length);
      t("first " + length + " bytes", () -> link(cut));
    }
  }
}
