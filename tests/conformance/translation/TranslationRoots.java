// The roots of a frame are what its locals and operand stack hold: no stale temporary, and no fewer.
// gc-stress: 64
import static org.objectweb.asm.Opcodes.*;
import static support.Printing.*;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

public class TranslationRoots {
  static WeakReference<Object> watched;

  interface Trial {
    boolean survives(boolean collects);
  }

  static Object watch() {
    Object made = new int[4];
    watched = new WeakReference<>(made);
    return made;
  }

  static boolean survives(boolean collects) {
    if (collects) System.gc();
    return watched.get() != null;
  }

  static int ignore(int a, int b, Object unused) { return a + b; }

  static void holdInLocal() {
    Object held = watch();
    held.getClass();
  }

  static boolean overwriteParameter(Object parameter, boolean collects) {
    parameter = null;
    return survives(collects);
  }

  static boolean second(Object first, boolean second) {
    Reference.reachabilityFence(first);
    return second;
  }

  static void trial(String label, Trial body) {
    boolean cold = body.survives(true);
    for (int call = 0; call < Bytecode.HOT; call++) body.survives(false);
    p(label, cold, body.survives(true), body.survives(true));
  }

  /** A loaded reference waits on the stack while a long's upper half takes its local. */
  static void underUpperHalf(MethodVisitor m) {
    Bytecode.text(m, 1);
    m.visitVarInsn(ASTORE, 3);
    m.visitVarInsn(ALOAD, 3);
    m.visitInsn(LCONST_1);
    m.visitVarInsn(LSTORE, 2);
    Bytecode.churn(m);
    m.visitInsn(ARETURN);
  }

  /** The same, while a path that never runs merges in and makes the local unusable. */
  static void acrossMerge(MethodVisitor m) {
    Label cold = new Label(), merge = new Label();
    m.visitVarInsn(ILOAD, 1);
    m.visitJumpInsn(IFLT, cold);
    Bytecode.text(m, 1);
    m.visitVarInsn(ASTORE, 2);
    m.visitVarInsn(ALOAD, 2);
    m.visitJumpInsn(GOTO, merge);
    m.visitLabel(cold);
    Bytecode.text(m, 1);
    m.visitLabel(merge);
    Bytecode.churn(m);
    m.visitInsn(ARETURN);
  }

  public static void main(String[] args) throws Exception {
    trial("dropped result", collects -> {
      watch();
      return survives(collects);
    });
    trial("past argument", collects -> ignore(1, 2, watch()) == 3 && survives(collects));
    trial("callee's local", collects -> {
      holdInLocal();
      return survives(collects);
    });
    trial("overwritten local", collects -> {
      Object held = watch();
      held = null;
      return survives(collects);
    });
    trial("overwritten parameter", collects -> overwriteParameter(watch(), collects));
    trial("stack emptied by an exception", collects -> {
      try {
        return second(watch(), (new boolean[0])[0]);
      } catch (IndexOutOfBoundsException e) {
        return survives(collects);
      }
    });
    trial("waiting on the stack", collects -> second(watch(), survives(collects)));
    Bytecode.heat("under an upper half", Bytecode.HOT, TranslationRoots::underUpperHalf);
    Bytecode.heat("across a merge", Bytecode.HOT, TranslationRoots::acrossMerge);
  }
}
