// System.arraycopy and clone: every overlap and element size, the order of the checks, and their messages.
// gc-stress: 64
import static support.Printing.*;

import java.lang.reflect.Array;
import java.util.Arrays;

public class LangArrayCopy {
  static class Plain implements Cloneable {
    long number = 7;
    byte small = 3;
    Object link = "link";

    Plain copy() throws CloneNotSupportedException {
      return (Plain) clone();
    }
  }

  static void copy(Object source, int from, Object target, int to, int count) {
    try {
      System.arraycopy(source, from, target, to, count);
      p("copied", target);
    } catch (NullPointerException e) {
      p("null");
    } catch (RuntimeException e) {
      p(e, target);
    }
  }

  static int overlaps(Class<?> element) {
    int hash = 0;
    for (int count = 0; count <= 20; count++) {
      for (int shift = -9; shift <= 9; shift++) {
        Object array = Array.newInstance(element, 40);
        for (byte i = 0; i < 40; i++) Array.set(array, i, element == char.class ? (Object) (char) i : (Object) i);
        System.arraycopy(array, 10, array, 10 + shift, count);
        hash = 31 * hash + Arrays.deepHashCode(new Object[] {array});
      }
    }
    return hash;
  }

  public static void main(String[] args) throws Exception {
    for (Class<?> element : new Class<?>[] {byte.class, char.class, int.class, double.class, Object.class}) {
      p(element, overlaps(element));
    }
    int[] ints = {1, 2, 3};
    copy(null, 0, ints, 0, 0);
    copy("text", 0, null, 0, 0);
    copy("text", -1, ints, 0, 0);
    copy(ints, -1, "text", 0, 0);
    copy(ints, -1, new long[3], 0, 0);
    copy(ints, 0, new Object[3], 0, 0);
    copy(new Object[3], 0, ints, 0, 0);
    copy(new byte[1], 0, new boolean[1], 0, 1);
    int[] edges = {Integer.MIN_VALUE, -1, 0, 2, 3, 4, Integer.MAX_VALUE};
    for (int from : edges) {
      for (int count : edges) {
        copy(ints, from, new int[4], 1, count);
        copy(new String[] {"a", "b", "c"}, 1, new Object[3], from, count);
      }
    }
    copy(new Object[] {"a", null, 3, "d"}, 0, new String[4], 0, 4);
    copy(new Integer[] {null, 2}, 0, new String[] {"x", "y"}, 0, 2);
    copy(new Object[] {ints, ints}, 0, new int[2][], 0, 2);

    // Young objects that only an old array refers to.
    Object[] old = new Object[5000];
    System.gc();
    for (int i = 0; i < old.length; i += 2) System.arraycopy(new Object[] {new int[] {i}, new int[99]}, 0, old, i, 2);
    Object[] twin = old.clone();
    for (int i = 0; i < 200_000; i++) old[1] = new int[20];
    p(Arrays.deepHashCode(old), Arrays.deepHashCode(twin));

    Plain original = new Plain();
    synchronized (original) {
      int hash = original.hashCode();
      Plain copy = original.copy();
      p(copy.number, copy.small, copy.link, Thread.holdsLock(copy), copy.hashCode() == hash);
    }
    t("not cloneable", () -> new LangArrayCopy().clone());
  }
}
