// Selection, initialisation and narrow values when a member is reached by reflection or through a method handle.
import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.*;
import static support.Printing.*;

import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import org.objectweb.asm.ClassWriter;

public class InvokeReflectiveCalls {
  static Object announce(String name) {
    p("initialising", name);
    return name;
  }

  interface Secretive { private String which() { return "private"; } }
  interface Open { default String which() { return "default"; } }
  static class Both implements Secretive, Open {}

  interface Parent {
    Object NAME = announce("Parent");
    default void parent() {}
  }
  interface Child extends Parent {
    Object NAME = announce("Child");
    default void child() {}
  }
  interface Idle { Object NAME = announce("Idle"); }
  static class Family implements Idle, Child { static final Object NAME = announce("Family"); }

  public static class Upper {
    public static Object value = announce("Upper");
    public static Object get() { return value; }
  }
  public static class Lower extends Upper { static final Object NAME = announce("Lower"); }

  static class Broken {
    static int value = 1 / Integer.parseInt("0");
    static void run() {}
  }

  abstract static class Abstract {}
  static class Throwing { Throwing(long n) { throw new IllegalStateException("" + n); } }

  static void privateInterfaceMethod() throws Throwable {
    Method secret = Secretive.class.getDeclaredMethod("which");
    p(secret.invoke(new Both()), MethodHandles.lookup().unreflect(secret).invoke(new Both()),
        Open.class.getMethod("which").invoke(new Both()), Both.class.getMethod("which").invoke(new Both()));
  }

  static void initialisation() throws Throwable {
    Family.class.getDeclaredMethods();
    p("inspected");
    Family.class.getDeclaredConstructor().newInstance();
    p(Lower.get(), Lower.value, Lower.class.getMethod("get").invoke(null), Lower.class.getField("value").get(null),
        MethodHandles.lookup().findStatic(Lower.class, "get", methodType(Object.class)).invoke(),
        MethodHandles.lookup().findStaticGetter(Lower.class, "value", Object.class).invoke());
    for (int i = 0; i < 2; i++) t("broken", () -> Broken.class.getDeclaredMethod("run").invoke(null));
  }

  /** Stores and returns an int that does not fit, which only a hand-written class can. */
  static void narrowValues(String type) throws Throwable {
    ClassWriter w = type(ACC_PUBLIC, "Narrow", OBJECT);
    w.visitField(ACC_PUBLIC, "own", type, null, null);
    w.visitField(ACC_PUBLIC | ACC_STATIC, "shared", type, null, null);
    method(w, ACC_PUBLIC, "store", "(I)I", m -> {
      m.visitVarInsn(ALOAD, 0);
      m.visitVarInsn(ILOAD, 1);
      ops(m, DUP2);
      m.visitFieldInsn(PUTFIELD, "Narrow", "own", type);
      m.visitFieldInsn(PUTSTATIC, "Narrow", "shared", type);
      m.visitFieldInsn(GETFIELD, "Narrow", "own", type);
      m.visitFieldInsn(GETSTATIC, "Narrow", "shared", type);
      ops(m, IADD, IRETURN);
    });
    method(w, ACC_PUBLIC, "pass", "(I)" + type, m -> {
      m.visitVarInsn(ILOAD, 1);
      ops(m, IRETURN);
    });
    Class<?> c = loader().define(w.toByteArray());
    Object target = c.getConstructor().newInstance();
    for (int value : new int[] {0x18182, 0x101}) {
      Object[] seen = {c.getMethod("store", int.class).invoke(target, value), c.getField("own").get(target),
          c.getField("shared").get(null), c.getMethod("pass", int.class).invoke(target, value)};
      p(type, Arrays.stream(seen).map(v -> v instanceof Character letter ? (Object) (int) letter : v).toList());
    }
  }

  static void failures() throws Throwable {
    ClassWriter incomplete = type(ACC_PUBLIC, "Incomplete", OBJECT, "java/lang/Runnable");
    Object task = loader().define(incomplete.toByteArray()).getConstructor().newInstance();
    why("no implementation", () -> Runnable.class.getMethod("run").invoke(task));
    t("no implementation", () -> MethodHandles.lookup().unreflect(Runnable.class.getMethod("run")).invoke(task));
    Constructor<?> throwing = Throwing.class.getDeclaredConstructor(long.class);
    why("throwing", () -> throwing.newInstance('a'));
    t("null for a number", () -> throwing.newInstance((Object) null));
    t("mismatch", () -> throwing.newInstance(1.0));
    why("arity", () -> throwing.newInstance());
    why("abstract", () -> Abstract.class.getDeclaredConstructor().newInstance());
    why("receiver", () -> String.class.getMethod("length").invoke(1));
  }

  public static void main(String[] args) throws Throwable {
    privateInterfaceMethod();
    initialisation();
    for (String type : List.of("Z", "B", "C", "S")) narrowValues(type);
    failures();
  }
}
