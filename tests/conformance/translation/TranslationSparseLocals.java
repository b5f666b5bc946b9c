// A collection finds a method with 65,535 locals and thousands of branch targets, and needs little memory for it.
// gc-stress: 64
import static org.objectweb.asm.Opcodes.*;
import static support.Printing.*;

import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import support.Resident;

public class TranslationSparseLocals {
  static final int TARGETS = 3000;

  static void sparse(MethodVisitor m) {
    Bytecode.text(m, 1);
    m.visitVarInsn(ASTORE, 65534);
    for (int part = 0; part < TARGETS; part++) {
      Label next = new Label();
      m.visitVarInsn(ILOAD, 1);
      m.visitJumpInsn(IFEQ, next);
      m.visitLabel(next);
    }
    m.visitMethodInsn(INVOKESTATIC, "java/lang/System", "gc", "()V", false);
    m.visitVarInsn(ALOAD, 65534);
    m.visitInsn(ARETURN);
  }

  public static void main(String[] args) throws Throwable {
    var subject = Bytecode.function(TranslationSparseLocals::sparse);
    long before = Resident.megabytes();
    p(subject.apply(0), subject.apply(7));
    p("less than a byte for each local at each target", Resident.megabytes() - before < 100);
  }
}
