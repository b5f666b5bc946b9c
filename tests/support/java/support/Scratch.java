package support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A temporary directory, which is removed with all that it holds. */
public final class Scratch implements AutoCloseable {
  public final Path root = Files.createTempDirectory("scratch").toRealPath();

  public Scratch() throws IOException {}

  public Path path(String name) {
    return root.resolve(name);
  }

  /** Like {@link Printing#t}, but with the message of what is thrown, less this directory's name. */
  public void attempt(String label, Printing.Case body) {
    String outcome;
    try {
      outcome = "= " + Printing.show(body.run());
    } catch (Throwable e) {
      outcome = "throws " + e;
    }
    Printing.p(label, outcome.replace(root.toString(), "~"));
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      for (Path each : all.sorted(Comparator.reverseOrder()).toList()) Files.delete(each);
    }
  }
}
