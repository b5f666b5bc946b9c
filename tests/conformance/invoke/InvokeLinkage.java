// Direct method handles of each kind, call sites that change, dynamic constants, and the failures of linking them.
import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.*;
import static support.Printing.*;

import java.lang.invoke.*;
import java.util.*;
import org.objectweb.asm.*;
import support.Loader;

public class InvokeLinkage {
  static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
  static final MethodType GIVES_TEXT = methodType(String.class);
  static CallSite site;
  static int bootstraps;

  interface Named {
    String name();
    default String title() { return "default " + name(); }
    private String secret() { return "secret"; }
    static String make() { return "static"; }
  }

  abstract static class Partial implements Named {
    String who() { return "partial"; }
    final String fixed() { return "fixed"; }
  }

  static class Whole extends Partial {
    static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    byte small;
    public String name() { return "whole"; }
    @Override String who() { return "whole"; }
  }

  static class Lazy {
    static int value = 3;
    static { p("initialising Lazy"); }
    static int get() { return value; }
  }

  public static CallSite link(MethodHandles.Lookup caller, String name, MethodType type, Object... extra) {
    bootstraps++;
    return switch (name) {
      case "throws" -> throw new IllegalStateException();
      case "error" -> throw new AssertionError();
      case "null" -> null;
      case "mistyped" -> new ConstantCallSite(MethodHandles.constant(int.class, 1));
      case "changing" -> site;
      default -> new ConstantCallSite(MethodHandles.constant(String.class, show(extra)));
    };
  }

  public static Object constant(MethodHandles.Lookup caller, String name, Class<?> type, Object... extra) {
    bootstraps++;
    if (name.equals("throws")) throw new IllegalStateException();
    return name.equals("array") ? new int[] {1, 2} : extra.length == 0 ? null : extra[0];
  }

  static Handle bootstrap(String name) {
    for (java.lang.reflect.Method m : InvokeLinkage.class.getMethods())
      if (m.getName().equals(name)) return new Handle(H_INVOKESTATIC, "InvokeLinkage", name, Type.getMethodDescriptor(m), false);
    throw new IllegalArgumentException(name);
  }

  static ConstantDynamic dynamic(String name, String type, Object... extra) {
    return new ConstantDynamic(name, type, bootstrap("constant"), extra);
  }

  static Loader siteOf(String name, Object... extra) {
    ClassWriter w = type(ACC_PUBLIC, "Site", OBJECT);
    method(w, ACC_PUBLIC | ACC_STATIC, "run", TEXT, m -> {
      m.visitInvokeDynamicInsn(name, TEXT, bootstrap("link"), extra);
      ops(m, ARETURN);
    });
    return loader().add(w);
  }

  static Loader loading(Object constant) {
    Type result = Type.getType(constant instanceof ConstantDynamic c ? c.getDescriptor() : "Ljava/lang/Object;");
    ClassWriter w = type(ACC_PUBLIC, "Site", OBJECT);
    method(w, ACC_PUBLIC | ACC_STATIC, "run", "()" + result, m -> {
      m.visitLdcInsn(constant);
      ops(m, result.getOpcode(IRETURN));
    });
    return loader().add(w);
  }

  /** A class file ends with the last argument of its last bootstrap method, which here becomes the constant itself. */
  static Object circularConstant() throws Throwable {
    ClassWriter w = type(ACC_PUBLIC, "Site", OBJECT);
    method(w, ACC_PUBLIC | ACC_STATIC, "run", "()I", m -> {
      m.visitLdcInsn(dynamic("value", "I", 1));
      ops(m, IRETURN);
    });
    int index = w.newConst(dynamic("value", "I", 1));
    byte[] bytes = w.toByteArray();
    bytes[bytes.length - 1] = (byte) index;
    Loader loader = loader();
    loader.define(bytes);
    return loader.call("Site", "run");
  }

  /** The second run shows whether the outcome was remembered. */
  static void runTwice(String label, Loader loader) {
    bootstraps = 0;
    for (int i = 0; i < 2; i++) t(label, () -> loader.call("Site", "run"));
    p("bootstraps", bootstraps);
  }

  static void directHandles() throws Throwable {
    Whole whole = new Whole();
    for (Class<?> owner : List.of(Named.class, Partial.class, Whole.class))
      for (String name : List.of("name", "title", "secret", "who", "fixed", "make"))
        t(owner.getSimpleName() + "." + name, () -> {
          MethodHandle handle = LOOKUP.findVirtual(owner, name, GIVES_TEXT);
          return List.of(handle.invoke(whole), LOOKUP.revealDirect(handle));
        });
    t("special", () -> Whole.LOOKUP.findSpecial(Partial.class, "who", GIVES_TEXT, Whole.class).invoke(whole));
    t("unreflected", () -> LOOKUP.unreflect(Partial.class.getDeclaredMethod("who")).invoke(whole));
    t("unreflected special",
        () -> Whole.LOOKUP.unreflectSpecial(Partial.class.getDeclaredMethod("who"), Whole.class).invoke(whole));
    t("abstract special", () -> Whole.LOOKUP.findSpecial(Partial.class, "name", GIVES_TEXT, Whole.class).invoke(whole));
    t("abstract unreflected",
        () -> Whole.LOOKUP.unreflectSpecial(Named.class.getMethod("name"), Whole.class).invoke(whole));
    t("static of interface", () -> LOOKUP.findStatic(Named.class, "make", GIVES_TEXT).invoke());
    t("Object's through interface", () -> LOOKUP.findVirtual(List.class, "toString", GIVES_TEXT).invoke(List.of(1)));
    t("not an instance", () -> LOOKUP.findVirtual(Named.class, "name", GIVES_TEXT).invoke((Object) "text"));
    t("null receiver", () -> LOOKUP.findVirtual(Partial.class, "fixed", GIVES_TEXT).invoke((Partial) null));
    t("array clone", () -> LOOKUP.findVirtual(int[].class, "clone", methodType(Object.class)).invoke(new int[] {1}));
    t("abstract class", () -> LOOKUP.findConstructor(Partial.class, methodType(void.class)).invoke());
    t("private", () -> MethodHandles.publicLookup().findVirtual(String.class, "isLatin1", methodType(boolean.class)));
    t("field kind", () -> LOOKUP.findStaticGetter(Whole.class, "small", byte.class));
    t("missing field", () -> LOOKUP.findGetter(Whole.class, "small", int.class));
    t("caller", () -> ((MethodHandles.Lookup) LOOKUP.findStatic(MethodHandles.class, "lookup",
        methodType(MethodHandles.Lookup.class)).invoke()).lookupClass().getName().startsWith("InvokeLinkage"));
    MethodHandle lazy = LOOKUP.findStatic(Lazy.class, "get", methodType(int.class));
    p("found");
    LOOKUP.findStaticSetter(Lazy.class, "value", int.class).invoke(4);
    p(lazy.invoke(), LOOKUP.findVirtual(MethodHandle.class, "invoke", methodType(long.class)).invoke(lazy));
    why("reflective invoke", () -> MethodHandle.class.getMethod("invoke", Object[].class).invoke(lazy, (Object) null));
  }

  static void changingSites() throws Throwable {
    MethodHandle first = MethodHandles.constant(String.class, "first");
    for (CallSite each : List.of(new MutableCallSite(first), new VolatileCallSite(first))) {
      site = each;
      Loader loader = siteOf("changing");
      Map<Object, Integer> seen = new TreeMap<>();
      for (int i = 0; i < 3000; i++) {
        if (i % 1000 == 999) site.setTarget(MethodHandles.constant(String.class, "from " + i));
        seen.merge(loader.call("Site", "run"), 1, Integer::sum);
      }
      p(seen);
    }
    SwitchPoint point = new SwitchPoint();
    MethodHandle guarded = point.guardWithTest(first, MethodHandles.constant(String.class, "invalid"));
    p(guarded.invoke());
    SwitchPoint.invalidateAll(new SwitchPoint[] {point});
    p(guarded.invoke());
  }

  public static void main(String[] args) throws Throwable {
    directHandles();
    changingSites();
    for (String name : List.of("throws", "error", "null", "mistyped", "plain")) runTwice(name, siteOf(name));
    runTwice("lone null", siteOf("plain", dynamic("null", "Ljava/lang/Object;")));
    runTwice("lone array", siteOf("plain", dynamic("array", "[I")));
    runTwice("nested", siteOf("plain", dynamic("outer", "J", dynamic("inner", "I", 5)), bootstrap("link")));
    runTwice("missing argument", siteOf("plain", Type.getType("LAbsent;")));
    runTwice("null", loading(dynamic("null", "Ljava/lang/String;")));
    runTwice("throws", loading(dynamic("throws", "I")));
    runTwice("mistyped", loading(dynamic("value", "Ljava/lang/String;", 1)));
    for (String type : List.of("Z", "B", "S", "I", "J", "F", "D")) runTwice(type, loading(dynamic("value", type, -129)));
    t("circular", InvokeLinkage::circularConstant);
    runTwice("method type", loading(Type.getType("([JLjava/util/List;)V")));
    runTwice("inaccessible type", loading(Type.getType("(Ljava/lang/AbstractStringBuilder;)V")));
    runTwice("field handle", loading(new Handle(H_GETSTATIC, "java/lang/Integer", "SIZE", "I", false)));
    runTwice("missing field", loading(new Handle(H_GETSTATIC, "java/lang/Integer", "absent", "I", false)));
  }
}
