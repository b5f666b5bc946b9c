// The string, array and number methods that the VM runs in C++, on seeded random inputs that include bad ones.
// gc-stress: 256
import static java.nio.charset.StandardCharsets.*;
import static support.Printing.*;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.Random;

public class LangShortcuts {
  static final Random RANDOM = new Random(17);
  static final String[] ALPHABETS = {"ab", "ab\0\u007f", "a\u00e9\u00ff", "a\u0161\u6161", "ab\ud83d\ude00"};

  static int small() {
    int choice = RANDOM.nextInt(40);
    return choice == 0 ? Integer.MAX_VALUE : choice == 1 ? Integer.MIN_VALUE : RANDOM.nextInt(choice) - 1;
  }

  static long number() {
    return RANDOM.nextInt(20) == 0 ? Long.MIN_VALUE >> 32 * RANDOM.nextInt(2) : RANDOM.nextLong() >> RANDOM.nextInt(64);
  }

  static char character() {
    String all = String.join("", ALPHABETS);
    return all.charAt(RANDOM.nextInt(all.length()));
  }

  static char[] characters(int most) {
    String alphabet = ALPHABETS[RANDOM.nextInt(ALPHABETS.length)];
    char[] result = new char[RANDOM.nextInt(most + 1)];
    for (int i = 0; i < result.length; i++) result[i] = alphabet.charAt(RANDOM.nextInt(alphabet.length()));
    return result;
  }

  static String text() {
    return new String(characters(30));
  }

  static String part() {
    return RANDOM.nextInt(30) == 0 ? null : new String(characters(3));
  }

  /** A near twin, so that comparisons run long. */
  static String like(String text) {
    char[] result = text.toCharArray();
    if (result.length > 0 && RANDOM.nextBoolean()) result[RANDOM.nextInt(result.length)] = character();
    return new String(result) + (RANDOM.nextInt(4) == 0 ? "a" : "");
  }

  static byte[] bytes() {
    return text().getBytes(UTF_8);
  }

  static long[] longs() {
    return RANDOM.longs(RANDOM.nextInt(12), -1, 1).toArray();
  }

  static BigInteger big() {
    int bits = RANDOM.nextInt(2000);
    return RANDOM.nextInt(5) == 0 ? BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE) : new BigInteger(bits, RANDOM);
  }

  /** Equal strings have the same form inside, so `equals` also tells whether a result was built properly. */
  static Object checked(String result) {
    return new Object[] {result, result.equals(new String(result.toCharArray()))};
  }

  static void check(String label, Case body) {
    long digest = 0;
    int thrown = 0;
    for (int round = 0; round < 1500; round++) {
      String outcome;
      try {
        outcome = show(body.run());
      } catch (Throwable e) {
        outcome = e.getClass().getName();
        thrown++;
      }
      for (int i = 0; i < outcome.length(); i++) digest = digest * 1_000_003 + outcome.charAt(i);
    }
    p(label, digest, thrown);
  }

  static void strings() {
    check("hashCode", () -> text().hashCode());
    check("comparisons", () -> {
      String one = text(), other = like(one);
      return new Object[] {one.equals(other), one.compareTo(other), one.startsWith(other), other.endsWith(one),
          one.equals(part()), one.equals((Object) 3), one.compareTo(part())};
    });
    check("regionMatches", () -> text().regionMatches(small(), part(), small() / 4, small() / 4));
    check("startsWith", () -> text().startsWith(part(), small()));
    check("indexOf character", () -> {
      String text = text();
      int wanted = RANDOM.nextInt(9) == 0 ? 0x1f600 : RANDOM.nextInt(9) == 0 ? character() - 0x10000 : character();
      return new int[] {text.indexOf(wanted), text.indexOf(wanted, small()), text.lastIndexOf(wanted),
          text.lastIndexOf(wanted, small())};
    });
    check("indexOf text", () -> {
      String text = text(), wanted = part();
      return new int[] {text.indexOf(wanted), text.indexOf(wanted, small()), text.lastIndexOf(wanted),
          text.lastIndexOf(wanted, small())};
    });
    check("substring", () -> checked(text().substring(small(), small())));
    check("replace", () -> {
      String text = text(), result = text.replace(character(), character());
      return new Object[] {checked(result), result == text};
    });
    check("getChars", () -> {
      char[] target = new char[20];
      text().getChars(small(), small(), target, small());
      return target;
    });
    check("from characters", () -> checked(new String(characters(30), small(), small())));
    check("decode", () -> checked(new String(bytes(), small(), small(), RANDOM.nextBoolean() ? UTF_8 : US_ASCII)));
    check("decoder", () -> UTF_8.decode(ByteBuffer.wrap(bytes())));
    check("encoder", () -> US_ASCII.encode(CharBuffer.wrap(characters(30))).array());
    check("builders", () -> {
      StringBuilder builder = new StringBuilder(RANDOM.nextInt(50));
      StringBuffer buffer = new StringBuffer(RANDOM.nextInt(50));
      for (int i = RANDOM.nextInt(3); i > 0; i--) {
        builder.append(part()).append((int) number()).append(character()).append(number());
        buffer.append(character()).append(part()).append((int) number());
      }
      if (RANDOM.nextBoolean()) builder.setLength(RANDOM.nextInt(4));
      return new Object[] {checked(builder.toString()), builder.capacity(), checked(buffer.toString())};
    });
  }

  static void arrays() {
    check("fill", () -> {
      boolean[] flags = new boolean[9];
      short[] shorts = new short[19];
      float[] floats = new float[19];
      long[] longs = longs();
      Object[] objects = new String[19];
      Arrays.fill(flags, true);
      Arrays.fill(longs, number());
      Arrays.fill(shorts, 1, small(), (short) number());
      Arrays.fill(floats, small(), 18, number());
      Arrays.fill(objects, 2, 5, RANDOM.nextInt(9) == 0 ? (Object) 3 : part());
      return new Object[] {flags, shorts, floats, longs, objects};
    });
    check("equals", () -> new boolean[] {Arrays.equals(longs(), longs()), Arrays.equals(characters(2), characters(2)),
        Arrays.equals(bytes(), null), Arrays.equals(new float[] {0f / 0}, new float[] {Float.intBitsToFloat(-1)})});
    check("mismatch", () -> {
      String one = text(), other = like(one);
      return new int[] {Arrays.mismatch(one.toCharArray(), other.toCharArray()), Arrays.compare(longs(), longs()),
          ByteBuffer.wrap(one.getBytes(UTF_8)).mismatch(ByteBuffer.wrap(other.getBytes(UTF_8)))};
    });
    check("hashCode", () -> new int[] {Arrays.hashCode(bytes()), Arrays.hashCode(characters(30)),
        Arrays.hashCode(RANDOM.ints(RANDOM.nextInt(11)).toArray()), Arrays.hashCode((int[]) null)});
    check("copyOf", () -> {
      Object[] names = Arrays.copyOf(new String[] {"a", "b"}, small() % 9);
      return new Object[] {names, names.getClass(), Arrays.copyOf(longs(), small() % 20)};
    });
    check("copyOfRange", () -> Arrays.copyOfRange(bytes(), small() % 50, small() % 50));
    check("reflection", () -> {
      Class<?>[] types = {int.class, void.class, Object.class, String[].class, Object[].class, Comparable.class};
      Class<?> one = types[RANDOM.nextInt(types.length)], other = types[RANDOM.nextInt(types.length)];
      Object array = Array.newInstance(one, small() % 9);
      return new Object[] {array.getClass(), Array.getLength(array), other.isInstance(array), other.isArray(),
          other.isAssignableFrom(one), other.isPrimitive(), other.isInterface()};
    });
  }

  static void numbers() {
    check("bits", () -> {
      long wide = number();
      int narrow = (int) number();
      return new Object[] {Long.bitCount(wide), Long.numberOfLeadingZeros(wide), Long.numberOfTrailingZeros(wide),
          Integer.bitCount(narrow), Integer.numberOfLeadingZeros(narrow), Integer.numberOfTrailingZeros(narrow),
          Long.toString(wide), Integer.toString(narrow), wide + ":" + narrow};
    });
    check("BigInteger", () -> {
      BigInteger one = big();
      return new int[] {one.multiply(big()).hashCode(), one.multiply(one).hashCode(),
          one.modPow(BigInteger.valueOf(11), big().setBit(0).setBit(40)).hashCode()};
    });
  }

  public static void main(String[] args) {
    strings();
    arrays();
    numbers();
  }
}
