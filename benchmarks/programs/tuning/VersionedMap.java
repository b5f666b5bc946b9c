// Keeps many versions of a persistent balanced tree, so that most nodes die young and some live long.
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

public class VersionedMap {
  static final int ROUNDS = 270000;

  static final class Node<K extends Comparable<K>, V> {
    final K key;
    final V value;
    final Node<K, V> left;
    final Node<K, V> right;
    final int height;

    Node(K key, V value, Node<K, V> left, Node<K, V> right) {
      this.key = key;
      this.value = value;
      this.left = left;
      this.right = right;
      this.height = 1 + Math.max(height(left), height(right));
    }

    Node<K, V> with(Node<K, V> newLeft, Node<K, V> newRight) { return new Node<>(key, value, newLeft, newRight); }

    Node<K, V> rotateLeft() { return right.with(with(left, right.left), right.right); }

    Node<K, V> rotateRight() { return left.with(left.left, with(left.right, right)); }

    int tilt() { return height(left) - height(right); }

    Node<K, V> balanced() {
      int tilt = tilt();
      if (tilt > 1) return (left.tilt() < 0 ? with(left.rotateLeft(), right) : this).rotateRight();
      if (tilt < -1) return (right.tilt() > 0 ? with(left, right.rotateRight()) : this).rotateLeft();
      return this;
    }
  }

  static int height(Node<?, ?> node) {
    return node == null ? 0 : node.height;
  }

  static int size(Node<?, ?> node) {
    return node == null ? 0 : 1 + size(node.left) + size(node.right);
  }

  static <K extends Comparable<K>, V> Node<K, V> put(Node<K, V> node, K key, V value) {
    if (node == null) return new Node<>(key, value, null, null);
    int order = key.compareTo(node.key);
    if (order == 0) return new Node<>(key, value, node.left, node.right);
    if (order < 0) return node.with(put(node.left, key, value), node.right).balanced();
    return node.with(node.left, put(node.right, key, value)).balanced();
  }

  static <K extends Comparable<K>, V> Node<K, V> remove(Node<K, V> node, K key) {
    if (node == null) return null;
    int order = key.compareTo(node.key);
    if (order < 0) return node.with(remove(node.left, key), node.right).balanced();
    if (order > 0) return node.with(node.left, remove(node.right, key)).balanced();
    if (node.right == null) return node.left;
    Node<K, V> next = node.right;
    while (next.left != null) next = next.left;
    return next.with(node.left, remove(node.right, next.key)).balanced();
  }

  static <K extends Comparable<K>, V> V get(Node<K, V> node, K key) {
    while (node != null) {
      int order = key.compareTo(node.key);
      if (order == 0) return node.value;
      node = order < 0 ? node.left : node.right;
    }
    return null;
  }

  public static void main(String[] args) {
    Random random = new Random(8);
    List<Node<Integer, long[]>> snapshots = new ArrayList<>();
    Node<Integer, long[]> current = null;
    long checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
      int key = random.nextInt(30000);
      current = round % 4 == 3 ? remove(current, key) : put(current, key, new long[] {round, key});
      if (round % 2000 == 0) snapshots.add(current);
      long[] old = get(snapshots.get(random.nextInt(snapshots.size())), key);
      if (old != null) checksum = checksum * 31 + old[0];
    }
    System.out.println(size(current) + " entries, height " + height(current) + ", checksum " + checksum);
  }
}
