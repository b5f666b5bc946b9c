// Seeded random methods, run until they are hot and on through changes of their receivers and paths. Each line has a
// world's seed and, for each of its entry points, a checksum of the values, exceptions and stack traces that it saw.
// The properties `seed`, `worlds` and `rounds` make a longer run. To find a fault, `trace=true` prints each value and
// `dump` names a folder for the class files.
// HotSpot joins pairs of instructions, and then blames the first for a failure of the second.
// options: -Xint -XX:-RewriteFrequentPairs
// gc-stress: 256
// timeout: 120
import generator.Probe;
import generator.World;
import java.util.function.IntConsumer;

public class TranslationRandom {
  static final int ROUNDS = Integer.getInteger("rounds", 900);
  static volatile Object litter;

  static String checksums(int seed) throws Exception {
    ClassLoader loader = new World(seed).loader();
    Probe.start(seed, loader);
    IntConsumer entry = (IntConsumer) loader.loadClass(World.ENTRY).getConstructor().newInstance();
    int[] sums = new int[World.ENTRY_POINTS];
    for (int round = 0; round < ROUNDS; round++) {
      // The first phase is the longest, so that code is optimised for it.
      Probe.enterPhase(Math.max(0, round * 9 / ROUNDS - 5));
      entry.accept(World.RESET);
      for (int point = 0; point < sums.length; point++) {
        Probe.sum = sums[point];
        try {
          entry.accept(point);
        } catch (RuntimeException e) {
          Probe.caught(e);
        }
        sums[point] = Probe.sum;
      }
    }
    StringBuilder line = new StringBuilder().append(seed);
    for (int sum : sums) line.append(' ').append(Integer.toHexString(sum));
    return line.toString();
  }

  /** Collections that another thread asks for stop the methods at their jumps and entries. */
  static void disturb() {
    try {
      for (;; Thread.sleep(1)) litter = new byte[1 << 15];
    } catch (InterruptedException e) {
      litter = null;
    }
  }

  public static void main(String[] args) throws Exception {
    Thread other = new Thread(TranslationRandom::disturb);
    other.setDaemon(true);
    other.start();
    int first = Integer.getInteger("seed", 0);
    for (int seed = first; seed < first + Integer.getInteger("worlds", 16); seed++) System.out.println(checksums(seed));
  }
}
