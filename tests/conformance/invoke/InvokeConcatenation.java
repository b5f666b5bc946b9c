// String concatenation and the methods of records, for every type, both coders and the order of side effects.
import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.*;
import static support.Printing.*;

import java.lang.invoke.*;
import java.util.*;
import org.objectweb.asm.*;

public class InvokeConcatenation {
  static class Noisy {
    final String name;

    Noisy(String name) {
      this.name = name;
    }

    @Override public String toString() {
      p("toString", name, Arrays.stream(new Throwable().getStackTrace()).limit(3).map(e -> e.getMethodName()).toList());
      return name;
    }

    @Override public int hashCode() {
      p("hashCode", name);
      return 7;
    }

    @Override public boolean equals(Object other) {
      p("equals", name, ((Noisy) other).name);
      return true;
    }
  }

  record Empty() {}
  record Pair<T>(T first, T second) {}
  record All(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text, int[] none) {}

  static String escaped(String text) {
    StringBuilder result = new StringBuilder();
    for (char c : text.toCharArray()) result.append(c >= ' ' && c < 127 ? c : "\\" + Integer.toHexString(c));
    return result.toString();
  }

  static String all(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text, Object o) {
    return z + "," + b + c + s + "\u00e9" + i + j + "\0" + f + d + text + o;
  }

  /** Concatenates this many sevens by a recipe that javac would not write. */
  static Object site(int count, String result, Object... recipe) throws Throwable {
    String bootstrap = MethodType.methodType(CallSite.class, MethodHandles.Lookup.class, String.class, MethodType.class,
        String.class, Object[].class).descriptorString();
    ClassWriter w = type(ACC_PUBLIC, "Site", OBJECT);
    method(w, ACC_PUBLIC | ACC_STATIC, "make", "()Ljava/lang/Object;", m -> {
      for (int i = 0; i < count; i++) m.visitIntInsn(BIPUSH, 7);
      m.visitInvokeDynamicInsn("join", "(" + "I".repeat(count) + ")L" + result + ";", new Handle(H_INVOKESTATIC,
          "java/lang/invoke/StringConcatFactory", "makeConcatWithConstants", bootstrap, false), recipe);
      ops(m, ARETURN);
    });
    return escaped(loader().add(w).call("Site", "make").toString());
  }

  static void concatenation() {
    p(escaped(all(true, (byte) -128, '\u00ff', (short) -1, 0, Long.MAX_VALUE, 1e10f, -0.0, null, null)));
    p(escaped(all(false, (byte) 9, '\u0100', (short) 10, Integer.MIN_VALUE, Long.MIN_VALUE, 0f / 0, 0.1, "", 'x')));
    p(escaped(all(false, (byte) 0, 'a', (short) 0, -1, 0, 0, 0, "\ud800", List.of("\u20ac"))));
    for (long n = 1; n > 0 && n < Long.MAX_VALUE / 5; n *= 10) p(n - 1 + " " + n + " " + -n + " " + (int) (1 - n));
    String empty = "", latin = "\u00e9", word = "word";
    p(empty + empty == "", word + empty == word, (latin + 'x').equals("\u00e9x"), escaped("\ud83d\ude00\1" + latin + "\2"));
    p(new Noisy("left") + "-" + new Noisy(null) + new Noisy("right"));
    String large = "ab".repeat(300_000);
    p((large + 1 + large).hashCode(), (large + '\u20ac' + large).hashCode());
    int hash = 0;
    for (int i = 0; i < 20_000; i++) hash = 31 * hash + (word + i + (char) (i % 300) + (long) hash * i).hashCode();
    p(hash);

    String string = "java/lang/String";
    t("constants", () -> site(1, string, "\2\1\2", "a\1", "\2b"));
    t("number constant", () -> site(1, string, "\2\1", 1.5));
    t("wider result", () -> site(1, "java/lang/CharSequence", "<\1>"));
    t("many pieces", () -> site(130, string, "\1,".repeat(130)));
    t("too many arguments", () -> site(201, string, "\1".repeat(201)));
    t("too few tags", () -> site(2, string, "\1"));
    t("too many tags", () -> site(1, string, "\1\1"));
    t("unused constant", () -> site(1, string, "\1", "x"));
    t("missing constant", () -> site(1, string, "\1\2"));
    t("wrong result", () -> site(1, "java/lang/Integer", "\1"));
  }

  static All varied(int which) {
    return new All(which == 0, (byte) (which == 1 ? -1 : 1), which == 2 ? '\uffff' : 'c', (short) (which == 3 ? -1 : 1),
        which == 4 ? -1 : 1, which == 5 ? 1L << 40 : 0, which == 6 ? -0f : 0f, which == 7 ? 0 : Double.NaN,
        which == 8 ? null : new String("text"), null);
  }

  static void records() {
    p(new Empty(), new Empty().hashCode(), new Empty().equals(new Empty()), new Empty().equals(null),
        new Empty().equals(""));
    for (int i = 0; i < 10; i++) p(escaped(varied(i).toString()), varied(i).hashCode(), varied(i).equals(varied(9)));
    Pair<Noisy> pair = new Pair<>(new Noisy("a"), new Noisy(null));
    p(pair.toString(), pair.hashCode(), pair.equals(pair), pair.equals(new Pair<>(new Noisy("c"), new Noisy("d"))));
    record Local(Pair<Integer> inner) {}
    p(new Local(new Pair<>(1, null)));
  }

  public static void main(String[] args) {
    concatenation();
    records();
  }
}
