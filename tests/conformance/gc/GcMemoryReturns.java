// Direct buffers run out and come back, the heap shrinks after a peak, and busy threads let collections happen.
// options: -Xmx256m -XX:MaxDirectMemorySize=16m
// gc-stress: 4096
import static support.Printing.*;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import support.Resident;

public class GcMemoryReturns {
  static final int MEGABYTE = 1 << 20;
  static Object held;
  static volatile int started;

  static void directBuffers() {
    List<ByteBuffer> kept = new ArrayList<>();
    t("direct buffers that are kept", () -> {
      while (kept.size() < 100) kept.add(ByteBuffer.allocateDirect(3 * MEGABYTE));
      return "no limit";
    });
    p("room for", kept.size());
    kept.clear();
    long total = 0;
    for (int round = 0; round < 40; round++) total += ByteBuffer.allocateDirect(3 * MEGABYTE).capacity();
    p("direct buffers that are dropped", total);
  }

  static void fill() {
    byte[][] blocks = new byte[1500][100_000];
    for (byte[] block : blocks) Arrays.fill(block, (byte) 1);
    held = blocks;
  }

  /** HotSpot gives memory back in the background. */
  static boolean shrinksAfterAPeak() throws Exception {
    fill();
    long peak = Resident.megabytes();
    held = null;
    for (int attempt = 0; attempt < 100; attempt++) {
      System.gc();
      if (Resident.megabytes() < peak - 100) return true;
      Thread.sleep(100);
    }
    return false;
  }

  static void spin() {
    started++;
    while (true) {}
  }

  static void spinInASwitch() {
    started++;
    for (int state = 0; ; ) {
      switch (state) {
        case 0: state = 1; continue;
        case 1: state = 2; continue;
        default: state = 0;
      }
    }
  }

  static void collectBeside(String name, Runnable endless) {
    int before = started;
    Thread spinner = new Thread(endless);
    spinner.setDaemon(true);
    spinner.start();
    while (started == before) Thread.yield();
    for (int round = 0; round < 3; round++) System.gc();
    p("collected beside", Thread.getAllStackTraces().get(spinner)[0].getMethodName().equals(name) ? name : "another");
  }

  public static void main(String[] args) throws Exception {
    directBuffers();
    p("shrinks after a peak", shrinksAfterAPeak());
    collectBeside("spin", GcMemoryReturns::spin);
    collectBeside("spinInASwitch", GcMemoryReturns::spinInASwitch);
  }
}
