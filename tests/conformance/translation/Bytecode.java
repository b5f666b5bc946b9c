import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.*;

import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/** Assembles and heats single methods, in a class file version that has subroutines and needs no stack maps. */
public final class Bytecode {
  /** Enough calls to have a method optimised, and to run it so for a while. */
  static final int HOT = 1500;
  static Object litter;

  private Bytecode() {}

  /** The body finds its int argument in local 1, and returns an object. */
  @SuppressWarnings("unchecked")
  static IntFunction<Object> function(Consumer<MethodVisitor> body) throws ReflectiveOperationException {
    ClassWriter w = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    w.visit(V1_5, ACC_PUBLIC | ACC_SUPER, "Subject", null, OBJECT, new String[] {"java/util/function/IntFunction"});
    method(w, ACC_PUBLIC, "<init>", "()V", m -> {
      m.visitVarInsn(ALOAD, 0);
      m.visitMethodInsn(INVOKESPECIAL, OBJECT, "<init>", "()V", false);
      m.visitInsn(RETURN);
    });
    method(w, ACC_PUBLIC, "apply", "(I)Ljava/lang/Object;", body);
    return (IntFunction<Object>) loader().define(w.toByteArray()).getConstructor().newInstance();
  }

  /** Prints the first results, and a checksum of all. */
  static void heat(String label, int calls, Consumer<MethodVisitor> body) throws ReflectiveOperationException {
    IntFunction<Object> subject = function(body);
    StringBuilder line = new StringBuilder(label);
    int sum = 0;
    for (int argument = 0; argument < calls; argument++) {
      String result;
      try {
        result = String.valueOf(subject.apply(argument));
      } catch (RuntimeException e) {
        result = e.getClass().getSimpleName();
      }
      sum = sum * 31 + result.hashCode();
      if (argument < 4) line.append(' ').append(result);
    }
    System.out.println(line.append(' ').append(sum));
  }

  /** Makes collections come soon, also without stress. */
  public static void churn() {
    litter = new byte[8192];
  }

  static void churn(MethodVisitor m) {
    m.visitMethodInsn(INVOKESTATIC, "Bytecode", "churn", "()V", false);
  }

  /** Pushes a new string that spells the int in a local. */
  static void text(MethodVisitor m, int local) {
    m.visitVarInsn(ILOAD, local);
    m.visitMethodInsn(INVOKESTATIC, "java/lang/Integer", "toString", "(I)Ljava/lang/String;", false);
  }

  static void concat(MethodVisitor m) {
    m.visitMethodInsn(INVOKEVIRTUAL, "java/lang/String", "concat", "(Ljava/lang/String;)Ljava/lang/String;", false);
  }

  /** Pushes the argument's bits that a mask selects. */
  static void bits(MethodVisitor m, int mask) {
    m.visitVarInsn(ILOAD, 1);
    m.visitIntInsn(SIPUSH, mask);
    m.visitInsn(IAND);
  }
}
