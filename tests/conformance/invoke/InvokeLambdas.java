// What a program can see of a lambda: its class, its conversions, its serial form, and the errors of a bad site.
import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.*;
import static support.Printing.*;

import java.io.*;
import java.lang.invoke.*;
import java.util.*;
import java.util.function.*;
import org.objectweb.asm.*;

public class InvokeLambdas {
  interface Marker {}
  interface General { Object make(); }
  interface Special { String make(); }
  interface Both extends General, Special {}
  interface Wide { double apply(byte a, char b, int c, long d, float e, Short f, Character g); }

  interface Greeter {
    String name();

    private String hidden() {
      return "hello " + name();
    }

    default Supplier<String> greeting() {
      return () -> hidden() + "!";
    }

    default Supplier<String> reference() {
      return this::hidden;
    }
  }

  interface Polite extends Greeter {}
  static class Base implements Polite {
    public String name() {
      return "base";
    }
  }
  static class Derived extends Base {}

  interface Eager {
    Object INITIALISED = announce("Eager");
    void run();
    default void more() {}
  }

  static class Lazy {
    static final Object INITIALISED = announce("Lazy");
    static void run() {}
  }

  static Object announce(String name) {
    p("initialising", name);
    return name;
  }

  static double sum(short a, long b, float c, double d, double e, long f, int g) {
    return a + b + c + d + e + f + g;
  }

  @SuppressWarnings("unchecked") static <T> T as(Object value) {
    return (T) value;
  }

  public static int twice(int n) {
    return 2 * n;
  }

  static String plain(Object text) {
    return text.toString().replaceAll("\\$\\$Lambda[$\\d]*/0x\\p{XDigit}+", "\\$\\$Lambda");
  }

  static void describe(Object lambda) {
    Class<?> c = lambda.getClass();
    p(plain(c.getName()), c.getModifiers(), c.isHidden(), c.getNestHost(), c.getInterfaces(), c.getCanonicalName(),
        c.getClassLoader() == InvokeLambdas.class.getClassLoader(), c.getModule() == InvokeLambdas.class.getModule(),
        c.getProtectionDomain() == InvokeLambdas.class.getProtectionDomain());
    for (Object[] members : new Object[][] {c.getDeclaredFields(), c.getDeclaredConstructors(), c.getDeclaredMethods()})
      p(" ", Arrays.stream(members).map(InvokeLambdas::plain).sorted().toList());
  }

  static <T> T copy(T value) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return as(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject());
  }

  static Object serialForm(Object lambda) throws Exception {
    java.lang.reflect.Method replace = lambda.getClass().getDeclaredMethod("writeReplace");
    replace.setAccessible(true);
    return replace.invoke(lambda);
  }

  static Runnable stateless() {
    return () -> {};
  }

  /** Links a lambda that javac would not write, and calls it as an IntUnaryOperator. */
  static Object site(String factory, String declared, Handle target, String instantiated) throws Throwable {
    String bootstrap = MethodType.methodType(CallSite.class, MethodHandles.Lookup.class, String.class, MethodType.class,
        MethodType.class, MethodHandle.class, MethodType.class).descriptorString();
    ClassWriter w = type(ACC_PUBLIC, "Site", OBJECT);
    method(w, ACC_PUBLIC | ACC_STATIC, "make", "()Ljava/lang/Object;", m -> {
      m.visitInvokeDynamicInsn("applyAsInt", factory,
          new Handle(H_INVOKESTATIC, "java/lang/invoke/LambdaMetafactory", "metafactory", bootstrap, false),
          Type.getType(declared), target, Type.getType(instantiated));
      ops(m, ARETURN);
    });
    return ((IntUnaryOperator) loader().add(w).call("Site", "make")).applyAsInt(21);
  }

  static void oddSites() {
    String operator = "()Ljava/util/function/IntUnaryOperator;";
    Handle twice = new Handle(H_INVOKESTATIC, "InvokeLambdas", "twice", "(I)I", false);
    t("good", () -> site(operator, "(I)I", twice, "(I)I"));
    t("other descriptor", () -> site(operator, "(S)I", twice, "(S)I"));
    t("narrowing", () -> site(operator, "(J)I", twice, "(J)I"));
    t("arity", () -> site(operator, "(II)I", twice, "(II)I"));
    t("result", () -> site(operator, "(I)S", twice, "(I)S"));
    t("no interface", () -> site("()Ljava/lang/Thread;", "(I)I", twice, "(I)I"));
    t("sealed", () -> site("()Ljava/lang/constant/ConstantDesc;", "(I)I", twice, "(I)I"));
    t("missing class", () -> site("()LAbsent;", "(I)I", twice, "(I)I"));
    for (Handle target : List.of(new Handle(H_INVOKESTATIC, "InvokeLambdas", "absent", "(I)I", false),
        new Handle(H_INVOKESTATIC, "java/lang/Integer", "stringSize", "(I)I", false),
        new Handle(H_INVOKEVIRTUAL, "InvokeLambdas", "twice", "(I)I", false),
        new Handle(H_INVOKESTATIC, "InvokeLambdas", "twice", "(I)I", true),
        new Handle(H_GETSTATIC, "java/lang/Integer", "SIZE", "I", false)))
      t(target.toString(), () -> site(operator, "(I)I", target, "(I)I"));
  }

  static void conversions() {
    p(((Wide) InvokeLambdas::sum).apply((byte) -1, 'a', 3, 4, 5.5f, (short) 6, 'b'));
    Function<String, Object> boxing = String::length;
    ToDoubleFunction<Integer> unboxing = InvokeLambdas::twice;
    ToLongFunction<Object> generic = InvokeLambdas::<Integer>as;
    Predicate<Object> truth = InvokeLambdas::<Boolean>as;
    Function<Object, String> cast = InvokeLambdas::as;
    LongConsumer dropped = Long::reverse;
    dropped.accept(1);
    p(boxing.apply("abc"), unboxing.applyAsDouble(4), generic.applyAsLong(5), truth.test(true), cast.apply("x"));
    t("any number", () -> generic.applyAsLong(2.5));
    t("no number", () -> generic.applyAsLong("x"));
    t("no boolean", () -> truth.test(1));
    t("bad argument", () -> InvokeLambdas.<Function<Object, Object>>as(boxing).apply(1));
    Function<Integer, StringBuilder> constructor = StringBuilder::new;
    p(constructor.apply(40).capacity());
    Function<List<?>, String> ofObject = List::toString;
    p(ofObject.apply(List.of(1)));
  }

  public static void main(String[] args) throws Exception {
    long wide = args.length;
    String text = "text" + wide;
    describe(stateless());
    describe((Supplier<String>) () -> text + wide + args.length);
    describe((Runnable & Marker) () -> {});
    Both both = () -> "both";
    describe(both);
    p(((General) both).make(), ((Special) both).make(), stateless() == stateless());
    conversions();

    p(new Derived().greeting().get(), new Derived().reference().get());
    Eager eager = Lazy::run;
    p("linked");
    eager.run();
    Supplier<Object> trace = () -> Arrays.stream(new Throwable().getStackTrace()).map(e -> e.getClassName()).toList();
    p(trace.get());

    Supplier<String> captures = (Supplier<String> & Serializable) () -> text + wide;
    Function<String, String> virtual = (Function<String, String> & Serializable) String::trim;
    Function<List<?>, Integer> ofInterface = (Function<List<?>, Integer> & Serializable & Marker) List::size;
    Supplier<Object> constructs = (Supplier<Object> & Serializable) ArrayList::new;
    describe(ofInterface);
    for (Object each : List.of(captures, virtual, ofInterface, constructs)) p(serialForm(each));
    p(copy(captures).get(), copy(virtual).apply(" a "), copy(ofInterface).apply(List.of()), copy(constructs).get(),
        copy(Comparator.comparing(virtual)).compare(" b", "a"));
    oddSites();
  }
}
