// Legal class files of versions 45 to 50: subroutines, no stack maps and dead code.
import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.*;
import static support.Printing.*;

import java.util.function.*;
import org.objectweb.asm.*;
import support.Loader;

public class VerifyOldClasses {
  static void run(String label, int version, Consumer<MethodVisitor> body) {
    ClassWriter w = new ClassWriter(0);
    w.visit(version, ACC_PUBLIC, "Old", null, OBJECT, null);
    method(w, ACC_PUBLIC | ACC_STATIC, "run", "(I)I", body);
    Loader l = loader().add(w);
    for (int x : new int[] {0, 5}) t(label + " v" + (version & 0xffff) + " " + x, () -> l.call("Old", "run", x));
  }

  static void twice(MethodVisitor m) {
    Label sub = new Label();
    m.visitJumpInsn(JSR, sub);
    m.visitJumpInsn(JSR, sub);
    m.visitVarInsn(ILOAD, 0);
    ops(m, IRETURN);
    m.visitLabel(sub);
    m.visitVarInsn(ASTORE, 1);
    m.visitIincInsn(0, 10);
    m.visitVarInsn(RET, 1);
  }

  static void tryFinally(MethodVisitor m) {
    Label start = new Label(), end = new Label(), handler = new Label(), sub = new Label();
    m.visitTryCatchBlock(start, end, handler, null);
    m.visitLabel(start);
    m.visitIntInsn(BIPUSH, 100);
    m.visitVarInsn(ILOAD, 0);
    ops(m, IDIV);
    m.visitVarInsn(ISTORE, 1);
    m.visitLabel(end);
    m.visitJumpInsn(JSR, sub);
    m.visitVarInsn(ILOAD, 1);
    m.visitVarInsn(ILOAD, 0);
    ops(m, IADD, IRETURN);
    m.visitLabel(handler);
    m.visitVarInsn(ASTORE, 1);
    m.visitJumpInsn(JSR, sub);
    m.visitVarInsn(ALOAD, 1);
    ops(m, ATHROW);
    m.visitLabel(sub);
    m.visitVarInsn(ASTORE, 2);
    m.visitIincInsn(0, 1000);
    m.visitVarInsn(RET, 2);
  }

  static void loop(MethodVisitor m) {
    Label top = new Label(), done = new Label();
    ops(m, ICONST_1);
    m.visitLabel(top);
    m.visitVarInsn(ILOAD, 0);
    m.visitJumpInsn(IFLE, done);
    m.visitVarInsn(ILOAD, 0);
    ops(m, IMUL);
    m.visitIincInsn(0, -1);
    m.visitJumpInsn(GOTO, top);
    m.visitLabel(done);
    ops(m, IRETURN);
  }

  public static void main(String[] args) {
    for (int version : new int[] {V1_1, V1_2, V1_3, V1_4, V1_5, V1_6, V1_7}) {
      run("subroutine", version, VerifyOldClasses::twice);
      run("finally", version, VerifyOldClasses::tryFinally);
      run("loop without frames", version, VerifyOldClasses::loop);
      run("dead code", version, m -> ops(m, ICONST_3, IRETURN, NOP, ICONST_4, IRETURN));
      run("still type checked", version, m -> ops(m, ACONST_NULL, IRETURN));
    }
  }
}
