// Streams and NIO files, gzip and zip round trips, and object serialization.
import static support.Printing.*;

import java.io.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import java.util.zip.*;

public class LibraryFiles {
  static class Link implements Serializable {
    private static final long serialVersionUID = 1;
    String name;
    Link next;
    transient int scratch = 5;
    long[] data = {1, -1};
    Link(String name) {
      this.name = name;
    }
  }

  public static void main(String[] args) throws Exception {
    Path root = Files.createTempDirectory(Path.of("."), "files");
    Path notes = Files.createDirectories(root.resolve("a/b")).resolve("notes.txt");
    Files.write(notes, List.of("one", "two"));
    try (Writer out = new FileWriter(notes.toFile(), true)) {
      out.write("three\n");
    }
    p(Files.readAllLines(notes), Files.size(notes), notes.toFile().isFile(), Files.isDirectory(notes));
    try (RandomAccessFile file = new RandomAccessFile(root.resolve("data").toFile(), "rw")) {
      file.writeLong(0x0102030405060708L);
      file.writeUTF("text");
      file.seek(4);
      p(file.readInt(), file.readUTF(), file.length(), file.read());
    }
    try (FileChannel channel = FileChannel.open(root.resolve("data"))) {
      ByteBuffer buffer = ByteBuffer.allocateDirect(8).order(ByteOrder.LITTLE_ENDIAN);
      p(channel.read(buffer), Long.toHexString(buffer.flip().getLong()));
    }
    t("missing", () -> Files.readString(root.resolve("none")));
    t("missing stream", () -> new FileInputStream(root.resolve("none").toFile()));
    t("exists", () -> Files.createFile(notes));
    t("not empty", () -> Files.deleteIfExists(root.resolve("a")));
    byte[] text = "the quick brown fox ".repeat(500).getBytes("UTF-8");
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(text);
    }
    p("gzip", packed.size() < 500, Arrays.equals(text,
        new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray())).readAllBytes()));
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(root.resolve("x.zip")))) {
      for (int i = 1; i <= 3; i++) {
        out.putNextEntry(new ZipEntry("dir/entry" + i));
        out.write(text, 0, i * 1000);
      }
    }
    try (ZipFile zip = new ZipFile(root.resolve("x.zip").toFile())) {
      for (ZipEntry e : Collections.list(zip.entries()))
          p(e, e.getSize(), e.getCrc(), Arrays.hashCode(zip.getInputStream(e).readAllBytes()));
    }
    Link ring = new Link("first");
    ring.next = new Link("second");
    ring.next.next = ring;
    packed.reset();
    try (ObjectOutputStream out = new ObjectOutputStream(packed)) {
      out.writeObject(ring);
      out.writeObject(new TreeMap<>(Map.of(1, "x")));
    }
    ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(packed.toByteArray()));
    Link back = (Link) in.readObject();
    p(packed.size(), Arrays.hashCode(packed.toByteArray()), back.next.name, back.next.next == back, back.scratch,
        back.data, in.readObject());
    try (Stream<Path> walk = Files.walk(root)) {
      for (Path path : walk.sorted(Comparator.reverseOrder()).toList()) {
        p("delete", "/" + root.relativize(path));
        Files.delete(path);
      }
    }
  }
}
