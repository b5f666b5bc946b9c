// Verification loads a class only when names leave a question open, and applies its rules to old class files too.
import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.*;
import static support.Printing.*;

import java.util.function.Consumer;
import org.objectweb.asm.*;
import support.Loader;

public class VerifyLoading {
  static void link(String label, int access, String name, String descriptor, Consumer<MethodVisitor> body) {
    for (int version : new int[] {V1_4, V1_6, V17}) {
      ClassWriter w = new ClassWriter(0);
      w.visit(version, ACC_PUBLIC | ACC_SUPER, "Subject", null, OBJECT, null);
      method(w, access, name, descriptor, body);
      Loader l = loader().add(w);
      t(label + " v" + version, () -> Class.forName("Subject", true, l).getName());
    }
  }

  static void returnsArgument(String descriptor) {
    link(descriptor, ACC_STATIC, "run", descriptor, m -> {
      m.visitVarInsn(ALOAD, 0);
      ops(m, ARETURN);
    });
  }

  static void clones(String receiver) {
    link("clone of " + receiver, ACC_STATIC, "run", "(" + receiver + ")V", m -> {
      m.visitVarInsn(ALOAD, 0);
      m.visitMethodInsn(INVOKEVIRTUAL, OBJECT, "clone", "()Ljava/lang/Object;", false);
      ops(m, RETURN);
    });
  }

  static void skipsSuper(MethodVisitor m) {
    Label end = new Label();
    m.visitVarInsn(ILOAD, 1);
    m.visitJumpInsn(IFEQ, end);
    m.visitVarInsn(ALOAD, 0);
    m.visitMethodInsn(INVOKESPECIAL, OBJECT, "<init>", "()V", false);
    m.visitLabel(end);
    ops(m, RETURN);
  }

  public static void main(String[] args) {
    returnsArgument("(LMissing;)LMissing;");
    returnsArgument("(LMissing;)Ljava/lang/Object;");
    returnsArgument("([LMissing;)[Ljava/lang/Object;");
    returnsArgument("(LMissing;)Ljava/lang/Runnable;");
    returnsArgument("(LMissing;)Ljava/lang/Number;");
    returnsArgument("(Ljava/lang/String;)LMissing;");
    returnsArgument("([I)Ljava/io/Serializable;");
    returnsArgument("([Ljava/lang/String;)Ljava/lang/Runnable;");
    returnsArgument("([[I)Ljava/lang/Runnable;");
    returnsArgument("([[Ljava/lang/String;)[Ljava/lang/Runnable;");
    returnsArgument("([I)Ljava/lang/Number;");
    clones("LSubject;");
    clones("[I");
    clones("Ljava/lang/String;");
    link("constructor that may skip super()", ACC_PUBLIC, "<init>", "(I)V", VerifyLoading::skipsSuper);
  }
}
