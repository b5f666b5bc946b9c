// What Class tells of nested, sealed, record and hidden classes; annotations of every kind; reflective arrays.
import static support.Printing.*;

import java.io.*;
import java.lang.annotation.*;
import java.lang.invoke.*;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

public class InvokeClasses {
  @Retention(RetentionPolicy.RUNTIME) @interface Values {
    byte b() default -1;
    char c() default 'c';
    long j() default 1L << 40;
    float f() default 0.5f;
    double d() default -0.25;
    boolean z() default true;
    String[] text() default {"a", "b"};
    Thread.State state() default Thread.State.NEW;
    Use nested() default @Use(3);
  }

  @Retention(RetentionPolicy.RUNTIME) @Target(ElementType.TYPE_USE) @interface Use {
    int value();
  }

  sealed interface Shape extends Serializable permits Circle, Group {}
  record Circle(@Values(j = 2) @Use(1) double radius) implements Shape {}
  record Group<T extends Shape>(List<@Use(2) T> members) implements Shape {}

  private enum Colour { RED {} }

  protected static class Node extends @Use(4) Object implements Serializable {
    static final List<String> LOG = new ArrayList<>();
    transient int skipped = 1;
    Node next = this;
    Object payload;
    Node() { LOG.add("constructed"); }
  }

  class Inner {
    final Object inInitialiser = new Object() {};
    Object inConstructor;
    Inner(@Values int n) throws IOException, Error {
      class Local {}
      inConstructor = new Local();
    }
  }

  public static class Guest implements Supplier<Object> {
    final int fixed = Integer.parseInt("1");
    public Object get() {
      try {
        return MethodHandles.classData(MethodHandles.lookup(), "_", String.class) + " " + secret();
      } catch (IllegalAccessException e) {
        return e;
      }
    }
  }

  private static String secret() {
    return "secret";
  }

  static List<String> sorted(Object[] values) {
    return values == null ? null : Arrays.stream(values).map(String::valueOf).sorted().toList();
  }

  static void structure() throws Exception {
    Inner inner = new InvokeClasses().new Inner(0);
    for (Class<?> c : List.of(InvokeClasses.class, Shape.class, Circle.class, Colour.RED.getClass(), Colour[][].class,
        Node.class, inner.inInitialiser.getClass(), inner.inConstructor.getClass(), void.class, long[].class))
      p(c.toGenericString(), c.getModifiers(), c.getDeclaringClass(), c.getEnclosingConstructor(), c.getNestHost(),
          c.getNestMembers().length, sorted(c.getDeclaredClasses()), sorted(c.getPermittedSubclasses()), c.isRecord(),
          c.getSigners(), c.getDeclaredFields().length, c.getDeclaredConstructors().length, c.desiredAssertionStatus());
    for (Class<?> c : List.of(Circle.class, Group.class))
      for (RecordComponent each : c.getRecordComponents())
        p(each, each.getGenericSignature(), each.getAnnotatedType(), each.getAccessor(), each.getAnnotations().length,
            each.getAccessor().getAnnotatedReturnType(), c.getDeclaredField(each.getName()).getAnnotatedType(),
            c.getDeclaredConstructors()[0].getParameters());
    Values v = Circle.class.getRecordComponents()[0].getAnnotation(Values.class);
    p(v.b(), v.c(), v.j(), v.f(), v.d(), v.z(), v.text(), v.state(), v.nested(), Node.class.getAnnotatedSuperclass());
    for (String name : List.of("", "int", "[V", "[", "[Lno.Such;", "[Ljava.lang.String", "java/lang/String", "[[Z",
        "Ljava.lang.String;", "[".repeat(256) + "I"))
      t("forName " + name.length(), () -> Class.forName(name, false, null));
  }

  static void hidden() throws Exception {
    byte[] bytes = InvokeClasses.class.getResourceAsStream("InvokeClasses$Guest.class").readAllBytes();
    t("copy of an inner class", new support.Loader(InvokeClasses.class.getClassLoader()).define(bytes)::getDeclaringClass);
    for (ClassOption[] options : new ClassOption[][] {{}, {ClassOption.NESTMATE}, {ClassOption.STRONG}}) {
      Class<?> c = MethodHandles.lookup().defineHiddenClassWithClassData(bytes, "data", true, options).lookupClass();
      Supplier<?> guest = (Supplier<?>) c.getConstructor().newInstance();
      p(c.isNestmateOf(InvokeClasses.class), c.arrayType().getName().replaceAll("0x\\w+", ""), c.getCanonicalName());
      t("private of host", guest::get);
      t("declaring class", c::getDeclaringClass);
      t("final field", () -> {
        Field fixed = c.getDeclaredField("fixed");
        fixed.setAccessible(true);
        fixed.set(guest, 2);
        return "set";
      });
    }
  }

  static void serialization() throws Exception {
    Node node = new Node();
    node.payload = List.of(new Group<>(List.of(new Circle(2))), Colour.RED, new long[] {1}.getClass());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(node);
    }
    Node copy = (Node) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    p(Arrays.hashCode(bytes.toByteArray()), ObjectStreamClass.lookup(Node.class).getSerialVersionUID(), copy.skipped,
        copy.next == copy, copy.payload, Node.LOG);
  }

  static void arrays() {
    Object[] values = {true, (byte) -2, 'c', (short) -4, 5, 1L << 40, 7.5f, 8.5, "text", null};
    for (Class<?> type : List.of(boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class,
        double.class, Number.class)) {
      Object array = Array.newInstance(type, 1);
      List<Object> outcomes = new ArrayList<>();
      for (Object value : values) {
        try {
          Array.set(array, 0, value);
          outcomes.add(Array.get(array, 0));
        } catch (RuntimeException e) {
          outcomes.add(e.getClass().getSimpleName().charAt(0) + "!");
        }
      }
      p(type, outcomes);
      why("getLong", () -> Array.getLong(array, 0));
      t("setShort", () -> {
        Array.setShort(array, 0, (short) -1);
        return array;
      });
    }
    why("bounds", () -> Array.get(values, 10));
    why("no array", () -> Array.getLength(""));
    why("negative", () -> Array.newInstance(int.class, 1, -1));
    t("void", () -> Array.newInstance(void.class, 1));
    t("no dimensions", () -> Array.newInstance(int.class));
    t("too many dimensions", () -> Array.newInstance(int[].class, new int[255]));
  }

  public static void main(String[] args) throws Exception {
    structure();
    hidden();
    serialization();
    arrays();
  }
}
