// Loaders and hidden classes go once nothing needs them, and no sooner; finalizers run once.
// options: -Xmx64m
// gc-stress: 256
import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.*;
import static support.Printing.*;

import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.objectweb.asm.ClassWriter;

public class GcUnloading {
  static final AtomicInteger FINALIZED = new AtomicInteger();
  static volatile Object kept;

  static class Finalizable implements Cloneable {
    @Override protected void finalize() {
      kept = this;
      FINALIZED.incrementAndGet();
    }

    static void makeTwo() throws Exception {
      new Finalizable().clone();
    }
  }

  /** A Supplier of new Throwables. */
  static byte[] supplier() {
    ClassWriter writer = type(ACC_PUBLIC, "Passing", OBJECT, "java/util/function/Supplier");
    method(writer, ACC_PUBLIC, "get", "()Ljava/lang/Object;", m -> {
      create(m, "java/lang/Throwable");
      m.visitInsn(ARETURN);
    });
    return writer.toByteArray();
  }

  static Supplier<?> instance(Class<?> type) throws Exception {
    return (Supplier<?>) type.getConstructor().newInstance();
  }

  static boolean within(int collections, BooleanSupplier condition) throws InterruptedException {
    for (int i = 0; i < collections && !condition.getAsBoolean(); i++) {
      System.gc();
      Thread.sleep(10);
    }
    return condition.getAsBoolean();
  }

  static WeakReference<Object> keep(String what) throws Exception {
    Class<?> type = what.equals("hidden class") ? MethodHandles.lookup().defineHiddenClass(supplier(), true).lookupClass()
                                                : loader().define(supplier());
    kept = switch (what) {
      case "loader" -> type.getClassLoader();
      case "array" -> java.lang.reflect.Array.newInstance(type, 0, 0);
      case "stack trace" -> instance(type).get();
      default -> instance(type);
    };
    return new WeakReference<>(type);
  }

  public static void main(String[] args) throws Exception {
    for (String what : new String[] {"instance", "loader", "array", "stack trace", "hidden class"}) {
      WeakReference<Object> type = keep(what);
      p(what, "lets its class go:", within(3, () -> type.refersTo(null)));
      if (kept instanceof Throwable) p(((Throwable) kept).getStackTrace()[0]);
      kept = null;
      p(what, "is unloaded:", within(100, () -> type.refersTo(null)));
    }
    byte[] bytes = supplier();
    int depth = 0;
    for (int i = 0; i < 5000; i++) depth += ((Throwable) instance(loader().define(bytes)).get()).getStackTrace().length;
    p(depth);

    Finalizable.makeTwo();
    p("finalized", within(100, () -> FINALIZED.get() == 2), kept.getClass());
    kept = null;
    p("finalized again", within(3, () -> FINALIZED.get() > 2));
  }
}
