// The wording of the errors that the VM raises, which programs log and tests match.
import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.*;
import static support.Printing.*;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import support.Loader;

public class LangErrorMessages {
  static void message(String label, Case body) {
    try {
      p(label, "=", body.run());
    } catch (Throwable e) {
      p(label, "throws", e.toString().replaceAll("@\\p{XDigit}+", "@hash"));
    }
  }

  static Object opaque(Object value) {
    return value;
  }

  static void casts() throws Throwable {
    message("one module", () -> (Integer) opaque("text"));
    message("application to library", () -> (Runnable) opaque(new LangErrorMessages()));
    message("within the application", () -> (Loader) opaque(new LangErrorMessages()));
    message("platform loader", () -> (String) opaque(new java.sql.Date(0)));
    message("primitive arrays", () -> (long[]) opaque(new int[0]));
    message("object arrays", () -> (String[][]) opaque(new Loader[0]));
    Object assembled = loader().add(type(ACC_PUBLIC, "a/Made", OBJECT)).loadClass("a.Made").newInstance();
    message("nameless loader", () -> (String) assembled);
    URL[] path = {Loader.class.getProtectionDomain().getCodeSource().getLocation()};
    Object twin = new URLClassLoader("plugins", path, null).loadClass("LangErrorMessages").newInstance();
    message("named loader", () -> (LangErrorMessages) twin);
    message("Class.cast", () -> Integer.class.cast("text"));
    message("array store", () -> ((Object[]) new String[1])[0] = 1);
    message("array store of an array", () -> ((Object[]) new String[1][])[0] = new int[0]);
  }

  static void monitors() {
    message("notify", () -> {
      new Object().notify();
      return null;
    });
    message("wait", () -> {
      new Object().wait();
      return null;
    });
  }

  /** Runs code that was compiled against other versions of these classes. */
  static void stale(String label, Consumer<MethodVisitor> body) {
    ClassWriter base = type(ACC_PUBLIC | ACC_ABSTRACT, "a/Base", OBJECT);
    method(base, ACC_PUBLIC | ACC_ABSTRACT, "area", "(I[Ljava/lang/String;)V", null);
    returning(base, ACC_PUBLIC | ACC_STATIC, "shared", "");
    returning(base, ACC_PUBLIC, "own", "");
    returning(base, ACC_PRIVATE | ACC_STATIC, "secret", "");
    base.visitField(ACC_PUBLIC, "size", "I", null, null);
    base.visitField(ACC_PRIVATE | ACC_STATIC, "hidden", "I", null, null);
    ClassWriter shape = type(INTERFACE, "a/Shape", OBJECT);
    method(shape, ACC_PUBLIC | ACC_ABSTRACT, "name", TEXT, null);
    ClassWriter user = type(ACC_PUBLIC, "User", OBJECT);
    method(user, ACC_PUBLIC | ACC_STATIC, "run", "()V", body.andThen(m -> m.visitInsn(RETURN)));
    Loader loader = loader().add(base).add(shape).add(user).add(type(0, "a/Internal", OBJECT));
    message(label, () -> loader.add(type(ACC_PUBLIC, "a/Leaf", "a/Base", "a/Shape")).call("User", "run"));
  }

  static void linkage() {
    if (Runtime.version().feature() < 21) {  // later releases of HotSpot say more
      stale("no field", m -> m.visitFieldInsn(GETSTATIC, "a/Leaf", "gone", "[Ljava/lang/String;"));
    }
    stale("no method", m -> m.visitMethodInsn(INVOKESTATIC, "a/Leaf", "gone", TEXT, false));
    stale("no class", m -> create(m, "a/Gone"));
    stale("abstract class", m -> create(m, "a/Base"));
    stale("private field", m -> m.visitFieldInsn(GETSTATIC, "a/Base", "hidden", "I"));
    stale("private method", m -> m.visitMethodInsn(INVOKESTATIC, "a/Base", "secret", TEXT, false));
    stale("package-private class", m -> create(m, "a/Internal"));
    stale("instance field", m -> m.visitFieldInsn(GETSTATIC, "a/Base", "size", "I"));
    stale("instance method", m -> m.visitMethodInsn(INVOKESTATIC, "a/Base", "own", TEXT, false));
    stale("abstract method", m -> {
      create(m, "a/Leaf");
      ops(m, ICONST_0, ACONST_NULL);
      m.visitMethodInsn(INVOKEVIRTUAL, "a/Base", "area", "(I[Ljava/lang/String;)V", false);
    });
    stale("interface method", m -> {
      create(m, "a/Leaf");
      m.visitMethodInsn(INVOKEINTERFACE, "a/Shape", "name", TEXT, true);
    });
    stale("not implemented", m -> {
      create(m, OBJECT);
      m.visitMethodInsn(INVOKEINTERFACE, "a/Shape", "name", TEXT, true);
    });
  }

  static class Broken {
    static int value = Integer.parseInt("many");
  }

  static void initialisation() {
    message("first use", () -> Broken.value);
    try {
      p(Broken.value);
    } catch (NoClassDefFoundError e) {
      p("second use throws", e, e.getCause());
    }
  }

  public static void main(String[] args) throws Throwable {
    casts();
    monitors();
    linkage();
    initialisation();
  }
}
