// Deep lists, old-to-young stores, large arrays and recovery from OutOfMemoryError.
// options: -Xmx64m
// gc-stress: 1024
import static support.Printing.*;

import java.util.*;

public class GcHeapShapes {
  static class Node {
    final int value;
    Node next;
    Node(int value, Node next) {
      this.value = value;
      this.next = next;
    }
  }

  static Object sink;

  static void churn(int megabytes) {
    for (int i = 0; i < megabytes * 256; i++) sink = new byte[4096];
  }

  static long sum(Node node) {
    long total = 0;
    for (; node != null; node = node.next) total = total * 3 + node.value;
    return total;
  }

  static long deepList() {
    Node head = null;
    for (int i = 0; i < 400000; i++) head = new Node(i, head);
    System.gc();
    churn(70);
    return sum(head);
  }

  static int exhaust() {
    List<long[]> hoard = new ArrayList<>();
    while (true) hoard.add(new long[20000]);
  }

  public static void main(String[] args) {
    p("deep list", deepList());
    Node[] old = new Node[5000];
    for (int i = 0; i < old.length; i++) old[i] = new Node(i, null);
    System.gc();
    for (int round = 1; round <= 5; round++) {
      for (int i = 0; i < old.length; i += round) {
        if (i % 2 == 0) old[i].next = new Node(round, old[i].next);
        else old[i] = new Node(-round, old[i]);
      }
      churn(30);
      long total = 0;
      for (Node node : old) total += sum(node);
      p("old to young", round, total);
    }
    for (int round = 0; round < 10; round++) {
      long[] large = new long[1 << 20];
      p("large", large[round * 1000], large[large.length - 1]);
      Arrays.fill(large, round * 1000, round * 1000 + 2000, -1);
      large[large.length - 1] = round;
      sink = large;
    }
    t("too large", () -> new long[1 << 28].length);
    t("largest length", () -> new byte[Integer.MAX_VALUE].length);
    for (int round = 0; round < 2; round++) {
      t("exhaust", GcHeapShapes::exhaust);
      p("recovered", sum(old[0]), new int[1 << 20].length);
    }
  }
}
