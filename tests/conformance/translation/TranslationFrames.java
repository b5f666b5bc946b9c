// Inlined methods keep their frames for stack traces, stack walkers and caller-sensitive methods.
// options: -XX:-OmitStackTraceInFastThrow
// gc-stress: 256
import static support.Printing.*;

import java.lang.invoke.MethodHandles;
import java.util.*;
import java.util.function.IntFunction;

public class TranslationFrames {
  static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  static class Box {
    int value = 1;
    int[] values = {1};
    Box next = this;

    int get() { return value; }
    final int ignoring(int argument) { return argument; }
    int ofNext() { return next.get(); }
    synchronized int element(int index) { return values[index]; }
    int divided(int divisor) { return get() / divisor; }
    final Box same() { return this; }
  }

  static class Inner {
    static Class<?> caller() { return WALKER.getCallerClass(); }
    static Class<?> lookup() { return MethodHandles.lookup().lookupClass(); }
    static Object frames() {
      return WALKER.walk(all -> all.limit(3).map(f -> f.getMethodName() + "@" + f.getByteCodeIndex()).toList());
    }
  }

  static class Outer {
    static Class<?> caller() { return Inner.caller(); }
    static Class<?> lookup() { return Inner.lookup(); }
    static Object frames() { return Inner.frames(); }
    static Throwable here() { return new Throwable(); }
  }

  static String lines(Throwable thrown) {
    StringBuilder text = new StringBuilder(thrown.getClass().getSimpleName());
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (frame.getMethodName().equals("heat")) break;
      if (frame.getModuleName() == null) text.append(' ').append(frame.getMethodName() + ":" + frame.getLineNumber());
    }
    return text.toString();
  }

  /** Passes 1 until the code is hot, and then 0 and 1 in turn. Prints the distinct outcomes. */
  static void heat(String label, IntFunction<Object> body) {
    Map<String, Integer> outcomes = new TreeMap<>();
    for (int call = 0; call < 2 * Bytecode.HOT; call++) {
      Object outcome;
      try {
        outcome = body.apply(call < Bytecode.HOT ? 1 : call % 2);
      } catch (RuntimeException e) {
        outcome = e;
      }
      outcomes.merge(outcome instanceof Throwable thrown ? lines(thrown) : outcome.toString(), 1, Integer::sum);
    }
    p(label, outcomes);
  }

  public static void main(String[] args) {
    Box box = new Box(), broken = new Box();
    broken.next = null;
    Box[] orNull = {null, box}, orBroken = {broken, box};
    Object[] orText = {"text", box};
    heat("null receiver", n -> orNull[n].get());
    heat("unused receiver", n -> orNull[n].ignoring(n + 1));
    heat("returned receiver", n -> orNull[n].same() == box);
    heat("null field", n -> orBroken[n].ofNext());
    heat("index", n -> box.element(n - 1));
    p("lock released", !Thread.holdsLock(box));
    heat("divisor", n -> box.divided(n));
    heat("cast", n -> ((Box) orText[n]).get());
    heat("string", n -> "a".charAt(n - 1));
    heat("caller", n -> n == 1 ? Outer.caller() : Inner.caller());
    heat("lookup", n -> Outer.lookup());
    heat("frames", n -> Outer.frames());
    heat("throwable", n -> Outer.here());
  }
}
