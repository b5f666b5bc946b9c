// Method handle combinators, mutable call sites, VarHandles, custom bootstrap methods and dynamic constants.
import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.*;
import static support.Printing.*;

import java.lang.invoke.*;
import java.util.*;
import org.objectweb.asm.*;
import support.Loader;

public class InvokeHandles {
  static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
  static MutableCallSite site;
  volatile long counter;

  static int sub(int a, int b) {
    return a - b;
  }

  static boolean positive(int a) {
    return a > 0;
  }

  static int divide(int a, int b) {
    return a / b;
  }

  public static CallSite link(MethodHandles.Lookup caller, String name, MethodType type, Object... extra) {
    p("bootstrap", caller.lookupClass().getName(), name, type, extra);
    return site = new MutableCallSite(MethodHandles.constant(String.class, "first"));
  }

  public static long constant(MethodHandles.Lookup caller, String name, Class<?> type, int shift) {
    p("constant", name, type, shift);
    return 1L << shift;
  }

  static Handle bootstrap(String name) {
    for (java.lang.reflect.Method m : InvokeHandles.class.getMethods()) if (m.getName().equals(name))
        return new Handle(H_INVOKESTATIC, "InvokeHandles", name, Type.getMethodDescriptor(m), false);
    throw new IllegalArgumentException(name);
  }

  public static void main(String[] args) throws Throwable {
    MethodType binary = MethodType.methodType(int.class, int.class, int.class);
    MethodHandle sub = LOOKUP.findStatic(InvokeHandles.class, "sub", binary),
        divide = LOOKUP.findStatic(InvokeHandles.class, "divide", binary);
    MethodHandle positive = LOOKUP.findStatic(InvokeHandles.class, "positive",
        MethodType.methodType(boolean.class, int.class));
    MethodHandle length = LOOKUP.findVirtual(CharSequence.class, "length", MethodType.methodType(int.class));
    t("exact", () -> (int) sub.invokeExact(7, 2));
    t("inexact", () -> (long) sub.invokeExact(7, 2));
    t("converted", () -> (long) sub.invoke((byte) 7, Integer.valueOf(2)));
    t("insert", () -> MethodHandles.insertArguments(sub, 0, 100).invoke(1));
    t("permute", () -> MethodHandles.permuteArguments(sub, binary, 1, 0).invoke(7, 2));
    t("filter", () -> MethodHandles.filterArguments(sub, 0, length, length).invoke("four", new StringBuilder("x")));
    t("spread", () -> sub.asSpreader(int[].class, 2).invoke(new int[] {9, 4}));
    MethodHandle guarded = MethodHandles.guardWithTest(positive, sub, divide);
    t("guard", () -> List.of(guarded.invoke(8, 2), guarded.invoke(-8, 2)));
    t("catch", () -> MethodHandles.catchException(divide, ArithmeticException.class,
        MethodHandles.dropArguments(sub, 0, ArithmeticException.class)).invoke(5, 0));
    t("constructor", () -> LOOKUP.findConstructor(StringBuilder.class, MethodType.methodType(void.class, String.class))
        .invoke("made"));
    t("missing", () -> LOOKUP.findStatic(InvokeHandles.class, "absent", binary));
    VarHandle counter = LOOKUP.findVarHandle(InvokeHandles.class, "counter", long.class),
        cell = MethodHandles.arrayElementVarHandle(String[].class);
    InvokeHandles target = new InvokeHandles();
    p(counter.compareAndSet(target, 0L, 5L), counter.compareAndSet(target, 0L, 6L), counter.getAndAdd(target, 10L),
        counter.getAndBitwiseXor(target, 1L), target.counter);
    String[] cells = {"a", "b"};
    p(cell.getAndSet(cells, 1, "c"), cells);
    t("cell bounds", () -> cell.getVolatile(cells, 2));
    ClassWriter w = type(ACC_PUBLIC, "Dynamic", OBJECT);
    method(w, ACC_PUBLIC | ACC_STATIC, "text", TEXT, m -> {
      m.visitInvokeDynamicInsn("greet", TEXT, bootstrap("link"), 1, 2L, 3f, 4d, "five", Type.getType(List.class),
          Type.getMethodType("(I)V"));
      ops(m, ARETURN);
    });
    ConstantDynamic big = new ConstantDynamic("big", "J", bootstrap("constant"), 40);
    method(w, ACC_PUBLIC | ACC_STATIC, "number", "()J", m -> {
      m.visitLdcInsn(big);
      m.visitLdcInsn(big);
      ops(m, LADD, LRETURN);
    });
    Loader l = loader().add(w);
    p(l.call("Dynamic", "text"), l.call("Dynamic", "text"));
    site.setTarget(MethodHandles.constant(String.class, "second"));
    p(l.call("Dynamic", "text"), site.dynamicInvoker().invoke(), l.call("Dynamic", "number"),
        l.call("Dynamic", "number"));
  }
}
