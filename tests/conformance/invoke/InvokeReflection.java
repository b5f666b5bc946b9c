// Core reflection, annotations, proxies, hidden classes and StackWalker.
import static support.Printing.*;

import java.io.*;
import java.lang.annotation.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;

public class InvokeReflection {
  @Retention(RetentionPolicy.RUNTIME) @Inherited @interface Tag {
    String value() default "none";
    int[] numbers() default {1, 2};
    Class<?> type() default void.class;
  }

  @Tag(value = "sample", type = int[].class) static class Sample<T extends Comparable<T>> {
    private long secret = 7;
    protected static final String NAME = "name";
    public Map<String, ? extends T[]> table;
    public double scale(@Tag int a, double b) throws IOException {
      if (a < 0) throw new IOException("negative");
      return a * b;
    }
  }

  static class Sub extends Sample<String> {}

  public static class Payload implements IntSupplier {
    static int calls;
    public int getAsInt() {
      return ++calls;
    }
  }

  static List<String> walk(int depth) {
    return depth > 0 ? walk(depth - 1) : StackWalker.getInstance()
        .walk(s -> s.map(f -> f.getMethodName() + ":" + f.getLineNumber()).toList());
  }

  public static void main(String[] args) throws Throwable {
    for (Class<?> c : List.of(int.class, String[][].class, Sub.class, Tag.class, new Object() {}.getClass()))
        p(c.getName(), c.getSimpleName(), c.getCanonicalName(), c.getSuperclass(), c.getInterfaces(),
        c.getEnclosingClass(), c.isPrimitive(), c.isAnnotation(), c.isAnonymousClass());
    Arrays.stream(Sample.class.getDeclaredFields()).map(Field::toGenericString).sorted().forEach(System.out::println);
    Method scale = Sample.class.getMethod("scale", int.class, double.class);
    Tag tag = Sub.class.getAnnotation(Tag.class);
    p(scale, Sub.class.getGenericSuperclass(), tag.value(), tag.numbers(), tag.type(),
        ((Tag) scale.getParameterAnnotations()[0][0]).value());
    Sub sub = new Sub();
    double total = 0;
    for (int i = 0; i < 40; i++) total += (Double) scale.invoke(sub, (short) i, 0.5f);
    p(total);
    try {
      scale.invoke(sub, -1, 1);
    } catch (InvocationTargetException e) {
      p(e.getCause());
    }
    t("narrowing", () -> scale.invoke(sub, 1L, 1));
    t("arity", () -> scale.invoke(sub));
    t("receiver", () -> scale.invoke("x", 1, 1));
    t("null receiver", () -> scale.invoke(null, 1, 1));
    t("field", () -> {
      Field f = Sample.class.getDeclaredField("secret");
      f.setInt(sub, 9);
      return f.getDouble(sub);
    });
    t("final field", () -> {
      Sample.class.getDeclaredField("NAME").set(null, "x");
      return "set";
    });
    t("encapsulated", () -> {
      String.class.getDeclaredField("value").setAccessible(true);
      return "open";
    });
    t("array", () -> Array.newInstance(char.class, 1, 0));
    t("forName", () -> Class.forName("[[Ljava.util.List;"));
    t("forName missing", () -> Class.forName("no.Such"));
    Object proxy = Proxy.newProxyInstance(InvokeReflection.class.getClassLoader(),
        new Class<?>[] {LongBinaryOperator.class, Runnable.class, Callable.class}, (self, m, a) -> {
      p("handler", m.getName(), a);
      if (m.getName().equals("applyAsLong")) return 11L;
      if (m.getName().equals("toString")) return "proxy";
      throw new IOException();
    });
    t("proxy", () -> ((LongBinaryOperator) proxy).applyAsLong(1, 2) + " " + proxy.toString());
    t("declared", () -> ((Callable<?>) proxy).call());
    t("undeclared", () -> {
      ((Runnable) proxy).run();
      return 0;
    });
    byte[] bytes = InvokeReflection.class.getResourceAsStream("InvokeReflection$Payload.class").readAllBytes();
    for (int i = 0; i < 2; i++) {
      Class<?> hidden = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
      IntSupplier supplier = (IntSupplier) hidden.getConstructor().newInstance();
      p(hidden.isHidden(), hidden.getName().split("/")[0], supplier.getAsInt(), supplier.getAsInt(), Payload.calls);
      t("hidden by name", () -> Class.forName(hidden.getName()));
    }
    p(walk(2));
  }
}
