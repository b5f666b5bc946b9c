package support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The memory that this process occupies. */
public final class Resident {
  private Resident() {}

  public static long megabytes() throws IOException {
    for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
      if (line.startsWith("VmRSS:")) return Long.parseLong(line.replaceAll("\\D", "")) / 1024;
    }
    throw new IOException("the kernel reports no resident size");
  }
}
