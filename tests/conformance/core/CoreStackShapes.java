// Every dup, pop and swap form, wide instructions, switches and multi-dimensional arrays.
import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.*;
import static support.Printing.*;

import org.objectweb.asm.*;

public class CoreStackShapes {
  /** Pushes one value per letter, applies the opcode, and returns the stack from top to bottom. */
  static Object shuffle(String before, int opcode, String after) throws Throwable {
    ClassWriter w = type(ACC_PUBLIC, "Shuffle", OBJECT);
    method(w, ACC_PUBLIC | ACC_STATIC, "run", "(Ljava/lang/StringBuilder;)V", m -> {
      for (int i = 0; i < before.length(); i++) {
        switch (before.charAt(i)) {
          case 'I' -> m.visitLdcInsn(i + 1);
          case 'F' -> m.visitLdcInsn(i + 1.5f);
          case 'J' -> m.visitLdcInsn(5_000_000_001L + i);
          default -> m.visitLdcInsn(i + 1.25);
        }
      }
      m.visitInsn(opcode);
      for (int i = after.length() - 1; i >= 0; i--) {
        Type kind = Type.getType(after.substring(i, i + 1));
        m.visitVarInsn(kind.getOpcode(ISTORE), 300);
        if (kind == Type.INT_TYPE) m.visitIincInsn(300, -1000);
        m.visitVarInsn(ALOAD, 0);
        m.visitVarInsn(kind.getOpcode(ILOAD), 300);
        m.visitMethodInsn(INVOKEVIRTUAL, "java/lang/StringBuilder", "append", "(" + kind + ")Ljava/lang/StringBuilder;",
            false);
        m.visitLdcInsn(";");
        m.visitMethodInsn(INVOKEVIRTUAL, "java/lang/StringBuilder", "append",
            "(Ljava/lang/String;)Ljava/lang/StringBuilder;", false);
        m.visitInsn(POP);
      }
      m.visitInsn(RETURN);
    });
    StringBuilder out = new StringBuilder();
    loader().add(w).call("Shuffle", "run", out);
    return out;
  }

  static void form(String name, int opcode, String... shapes) {
    for (String shape : shapes) t(name + " " + shape, () -> shuffle(shape.split(">")[0], opcode, shape.split(">")[1]));
  }

  static int dense(int x) {
    int r = 0;
    switch (x) {
      case -2: r += 1;
      case -1: r += 2;
      break;
      case 0: return 50;
      case 2: r += 4;
      default: r += 8;
      case 3: r += 16;
    }
    return r;
  }

  static int sparse(int x) {
    return switch (x) {
      case Integer.MIN_VALUE -> 1;
      case -1000 -> 2;
      case 3 -> 3;
      case 1 << 20 -> 4;
      case Integer.MAX_VALUE -> 5;
      default -> 0;
    };
  }

  static int top(int x) {
    return switch (x) {
      case Integer.MAX_VALUE - 2 -> 1;
      case Integer.MAX_VALUE - 1 -> 2;
      case Integer.MAX_VALUE -> 3;
      default -> 0;
    };
  }

  public static void main(String[] args) {
    form("dup", DUP, "I>II", "JF>JFF");
    form("dup_x1", DUP_X1, "IF>FIF");
    form("dup_x2", DUP_X2, "IFI>IIFI", "JF>FJF");
    form("dup2", DUP2, "IF>IFIF", "D>DD");
    form("dup2_x1", DUP2_X1, "IIF>IFIIF", "IJ>JIJ");
    form("dup2_x2", DUP2_X2, "IFFI>FIIFFI", "IFJ>JIFJ", "DIF>IFDIF", "JD>DJD");
    form("swap", SWAP, "IF>FI", "JII>JII");
    form("pop", POP, "JI>J");
    form("pop2", POP2, "IFI>I", "FD>F");
    for (int x : new int[] {Integer.MIN_VALUE, -1000, -3, -2, -1, 0, 1, 2, 3, 4, 1 << 20, Integer.MAX_VALUE - 1,
        Integer.MAX_VALUE}) p("switch", x, dense(x), sparse(x), top(x));
    int minus = -1;
    t("full", () -> new long[2][1][2]);
    t("partial", () -> new String[2][2][]);
    t("empty", () -> new char[0][5]);
    t("negative inner", () -> new int[0][minus]);
    t("negative outer", () -> new int[minus][1]);
    t("name", () -> new boolean[1][1][1].getClass().getName());
    t("store", () -> {
      Object[][] a = new String[1][1];
      return a[0] = new Object[1];
    });
    t("index", () -> {
      int[][] a = new int[2][3];
      return a[1][3];
    });
  }
}
