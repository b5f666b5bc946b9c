// Threads that share a StringBuilder with no lock may garble it or get exceptions, but never harm other objects.
// gc-stress: 256
import static support.Printing.*;

import java.util.Arrays;

public class LangRacyBuilder {
  static volatile StringBuilder shared = new StringBuilder(8);
  static volatile long[] neighbour = new long[4];
  static volatile boolean harmed;

  static void race(int seed) {
    for (int round = 0; round < 100_000; round++) {
      StringBuilder builder = shared;
      try {
        builder.append(round % 5 == seed ? "\u0161" : "text").append('c').append(round).toString();
      } catch (IndexOutOfBoundsException expected) {
        shared = new StringBuilder(8);
      }
      if (!Arrays.equals(neighbour, new long[4])) harmed = true;
      if (round % 4 == 0) {
        shared = new StringBuilder(8);
        neighbour = new long[4];
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Thread other = new Thread(() -> race(1));
    other.start();
    race(2);
    other.join();
    p("harmed", harmed);
  }
}
