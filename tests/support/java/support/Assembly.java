package support;

import static org.objectweb.asm.Opcodes.*;

import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/** Shorthand over ASM, for class files that javac would not emit. */
public final class Assembly {
  public static final String OBJECT = "java/lang/Object";
  /** The descriptor of a method that takes nothing and returns a string. */
  public static final String TEXT = "()Ljava/lang/String;";
  public static final int INTERFACE = ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT;

  private Assembly() {}

  public static Loader loader() {
    return new Loader(ClassLoader.getSystemClassLoader());
  }

  /** Begins an interface, or a class with a public default constructor. */
  public static ClassWriter type(int access, String name, String parent, String... interfaces) {
    ClassWriter w = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    boolean isClass = (access & ACC_INTERFACE) == 0;
    w.visit(V17, isClass ? access | ACC_SUPER : access, name, null, parent, interfaces);
    if (isClass) method(w, ACC_PUBLIC, "<init>", "()V", m -> {
      m.visitVarInsn(ALOAD, 0);
      m.visitMethodInsn(INVOKESPECIAL, parent, "<init>", "()V", false);
      m.visitInsn(RETURN);
    });
    return w;
  }

  /** Adds a method. Unless the writer computes them, it has eight locals and eight stack slots. */
  public static void method(ClassWriter owner, int access, String name, String descriptor,
      Consumer<MethodVisitor> body) {
    MethodVisitor m = owner.visitMethod(access, name, descriptor, null, null);
    if ((access & (ACC_ABSTRACT | ACC_NATIVE)) == 0) {
      m.visitCode();
      body.accept(m);
      m.visitMaxs(8, 8);
    }
    m.visitEnd();
  }

  /** Adds a method that returns a constant string. */
  public static ClassWriter returning(ClassWriter owner, int access, String name, String result) {
    method(owner, access, name, TEXT, m -> {
      m.visitLdcInsn(result);
      m.visitInsn(ARETURN);
    });
    return owner;
  }

  /** Emits instructions that have no operands. */
  public static void ops(MethodVisitor m, int... opcodes) {
    for (int opcode : opcodes) m.visitInsn(opcode);
  }

  /** Emits {@code new name()}. */
  public static void create(MethodVisitor m, String name) {
    m.visitTypeInsn(NEW, name);
    m.visitInsn(DUP);
    m.visitMethodInsn(INVOKESPECIAL, name, "<init>", "()V", false);
  }
}
