// java.io on files: streams, RandomAccessFile and File, under names with spaces, accents and Chinese characters.
import static support.Printing.p;

import java.io.*;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import support.Scratch;

public class SystemStreams {
  static Scratch scratch;

  static File file(String name) {
    return new File(scratch.root.toFile(), name);
  }

  public static void main(String[] arguments) throws Exception {
    try (Scratch opened = new Scratch()) {
      scratch = opened;
      names();
      streams();
      randomAccess();
      attributes();
      canonicalPaths();
      failures();
    }
    p("console", System.console());
    System.out.close();
    System.out.println("lost");
    System.exit(System.out.checkError() ? 3 : 4);
  }

  static void names() throws IOException {
    for (String name : new String[] {"two words", "déjà vu", "中文 目录", "\uD83D\uDE00"}) {
      File inner = new File(file(name), name + ".txt");
      p(file(name).mkdir(), inner.createNewFile(), inner.createNewFile(), file(name).list());
      try (Writer out = new FileWriter(inner)) {
        out.write(name);
      }
      p(Files.readString(inner.toPath()), inner.getCanonicalFile().equals(inner), inner.renameTo(file(name + "2")));
    }
  }

  static void streams() throws IOException {
    byte[] large = new byte[300_000];
    new Random(1).nextBytes(large);
    try (FileOutputStream out = new FileOutputStream(file("data"))) {
      out.write(large, 5, large.length - 5);
      out.getFD().sync();
    }
    try (FileOutputStream out = new FileOutputStream(file("data"), true)) {
      out.write(0x1FF);
      p("appending", out.getChannel().position());
    }
    FileInputStream in = new FileInputStream(file("data"));
    p(in.available(), in.read(), in.skip(10), in.skip(-3), in.read(new byte[0]), in.read(large, 1, 200_000));
    p(Arrays.hashCode(large), Arrays.hashCode(in.readAllBytes()), in.read(), in.skip(7), in.available());
    scratch.attempt("past the array", () -> in.read(large, 1, large.length));
    in.close();
    in.close();
    scratch.attempt("closed", in::read);
    try (InputStream zeros = new FileInputStream("/dev/zero"); OutputStream sink = new FileOutputStream("/dev/null")) {
      sink.write(large);
      p(zeros.readNBytes(3));
    }
  }

  static void randomAccess() throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(file("random"), "rwd")) {
      file.writeLong(0x0102030405060708L);
      file.seek(5_000_000_000L);
      file.write(9);
      p(file.length(), file.getFilePointer());
      file.setLength(6);
      p(file.length(), file.getFilePointer(), file.read());
      file.seek(2);
      p(file.readInt());
    }
    try (RandomAccessFile file = new RandomAccessFile(file("random"), "r")) {
      scratch.attempt("read-only", () -> { file.write(1); return null; });
    }
  }

  static void attributes() {
    File file = file("data");
    File absent = file("absent");
    p(file.isFile(), file.isDirectory(), file.length(), file.list(), file.canRead(), file.canExecute());
    p(file.setExecutable(true), file.canExecute(), file.setReadOnly(), file.setWritable(true, false));
    p(file.setLastModified(1_234_567_890_123L), file.lastModified(), file.getTotalSpace() >= file.getUsableSpace());
    p(absent.exists(), absent.length(), absent.lastModified(), absent.setReadOnly(), absent.delete(), absent.getFreeSpace());
  }

  static void canonicalPaths() throws IOException {
    file("real/deep").mkdirs();
    Files.createSymbolicLink(scratch.path("link"), Path.of("real/deep"));
    Files.createSymbolicLink(scratch.path("circle"), Path.of("circle"));
    for (String name : new String[] {"link/..", "link/new/./x/../y", "no/../real", "data/x", "circle", "n".repeat(300)}) {
      scratch.attempt("canonical", file(name)::getCanonicalPath);
    }
    p(new File("/../no-such-directory/..").getCanonicalPath());
  }

  static void failures() {
    scratch.attempt("absent", () -> new FileInputStream(file("absent é")));
    scratch.attempt("directory", () -> new FileInputStream(file("real")));
    scratch.attempt("into a file", () -> new FileOutputStream(file("data/x")));
    scratch.attempt("no parent", file("absent/x")::createNewFile);
    scratch.attempt("full", () -> { new FileOutputStream("/dev/full").write(1); return null; });
  }
}
