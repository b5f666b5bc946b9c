// Compresses bytes by back references and then by Huffman coding, and expands them again.
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Random;

public class Compression {
  static final int ROUNDS = 51;
  static final int MATCH = 0xff;

  record Tree(int weight, int symbol, Tree zero, Tree one) {
    boolean isLeaf() { return zero == null; }
  }

  static byte[] sampleLog(Random random) {
    String[] paths = {"/index.html", "/api/users", "/api/orders", "/static/app.js", "/login"};
    StringBuilder log = new StringBuilder();
    while (log.length() < 50000) {
      log.append("GET ").append(paths[random.nextInt(paths.length)]).append("?session=");
      log.append(Integer.toHexString(random.nextInt())).append(random.nextInt(9) == 0 ? " 404\n" : " 200\n");
    }
    return log.toString().getBytes(StandardCharsets.US_ASCII);
  }

  static byte[] findRepeats(byte[] input) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    int[] lastSeen = new int[1 << 12];
    for (int at = 0; at < input.length;) {
      int hash = 0;
      for (int i = at; i < Math.min(at + 4, input.length); i++) hash = (hash * 33 ^ input[i]) & 0xfff;
      int from = lastSeen[hash];
      lastSeen[hash] = at;
      int length = 0;
      while (length < 255 && from < at && at + length < input.length && input[from + length] == input[at + length]) {
        length++;
      }
      if (length > 4) {
        out.writeBytes(new byte[] {(byte) MATCH, (byte) (from >> 8), (byte) from, (byte) length});
        at += length;
      } else {
        out.write(input[at++]);
      }
    }
    return out.toByteArray();
  }

  static byte[] expandRepeats(byte[] input, int size) {
    byte[] out = new byte[size];
    for (int at = 0, written = 0; at < input.length; at++) {
      if ((input[at] & 0xff) != MATCH) {
        out[written++] = input[at];
        continue;
      }
      int from = (input[++at] & 0xff) << 8 | input[++at] & 0xff;
      for (int length = input[++at] & 0xff; length > 0; length--) out[written++] = out[from++];
    }
    return out;
  }

  static Tree huffmanTree(byte[] input) {
    int[] counts = new int[256];
    for (byte b : input) counts[b & 0xff]++;
    PriorityQueue<Tree> queue = new PriorityQueue<>(Comparator.comparingInt(Tree::weight));
    for (int symbol = 0; symbol < 256; symbol++) queue.add(new Tree(counts[symbol] + 1, symbol, null, null));
    while (queue.size() > 1) {
      Tree zero = queue.poll();
      Tree one = queue.poll();
      queue.add(new Tree(zero.weight() + one.weight(), -1, zero, one));
    }
    return queue.poll();
  }

  static void assignCodes(Tree tree, String prefix, String[] codes) {
    if (tree.isLeaf()) {
      codes[tree.symbol()] = prefix;
    } else {
      assignCodes(tree.zero(), prefix + '0', codes);
      assignCodes(tree.one(), prefix + '1', codes);
    }
  }

  static BitSet encode(byte[] input, Tree tree) {
    String[] codes = new String[256];
    assignCodes(tree, "", codes);
    BitSet bits = new BitSet();
    int position = 0;
    for (byte b : input) {
      for (char bit : codes[b & 0xff].toCharArray()) bits.set(position++, bit == '1');
    }
    return bits;
  }

  static byte[] decode(BitSet bits, Tree tree, int size) {
    byte[] out = new byte[size];
    for (int i = 0, position = 0; i < size; i++) {
      Tree node = tree;
      while (!node.isLeaf()) node = bits.get(position++) ? node.one() : node.zero();
      out[i] = (byte) node.symbol();
    }
    return out;
  }

  public static void main(String[] args) {
    Random random = new Random(11);
    long checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
      byte[] original = sampleLog(random);
      byte[] packed = findRepeats(original);
      Tree tree = huffmanTree(packed);
      BitSet bits = encode(packed, tree);
      byte[] restored = expandRepeats(decode(bits, tree, packed.length), original.length);
      if (!Arrays.equals(original, restored)) throw new AssertionError("round " + round);
      checksum = checksum * 31 + bits.hashCode();
    }
    System.out.println("checksum " + checksum);
  }
}
