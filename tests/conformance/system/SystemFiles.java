// java.nio.file: links, attributes, directories, stores and the watch service; file channels and mappings.
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.*;
import static java.nio.file.StandardWatchEventKinds.*;
import static support.Printing.p;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.time.Instant;
import java.util.TreeMap;
import support.Scratch;

public class SystemFiles {
  static Scratch scratch;

  public static void main(String[] arguments) throws Exception {
    try (Scratch opened = new Scratch()) {
      scratch = opened;
      Path file = Files.writeString(scratch.path("naïve 文件.txt"), "0123456789");
      links(file);
      attributes(file);
      directories(file);
      channels(file);
      mappings();
      watching();
    }
  }

  static void links(Path file) throws IOException {
    Path soft = Files.createSymbolicLink(scratch.path("soft"), file.getFileName());
    Path hard = Files.createLink(scratch.path("hard"), file);
    p(Files.readSymbolicLink(soft), soft.toRealPath().equals(file), Files.isSameFile(hard, file));
    p(Files.getAttribute(file, "unix:nlink"), Files.isRegularFile(soft), Files.isRegularFile(soft, NOFOLLOW_LINKS));
    scratch.attempt("no link", () -> Files.readSymbolicLink(file));
    scratch.attempt("exists", () -> Files.createFile(soft));
    scratch.attempt("absent", () -> Files.size(scratch.path("无")));
  }

  static void attributes(Path file) throws IOException {
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    FileTime time = FileTime.from(Instant.parse("2001-02-03T04:05:06.123456789Z"));
    Files.getFileAttributeView(file, BasicFileAttributeView.class).setTimes(time, time, null);
    p(new TreeMap<>(Files.readAttributes(file, "unix:mode,size,lastModifiedTime,lastAccessTime,rdev")));
    Files.getFileAttributeView(scratch.path("soft"), BasicFileAttributeView.class, NOFOLLOW_LINKS).setTimes(time, time, null);
    p(Files.getLastModifiedTime(scratch.path("soft"), NOFOLLOW_LINKS));
    Files.setLastModifiedTime(file, FileTime.fromMillis(-1500));
    p(Files.getLastModifiedTime(file));

    UserPrincipalLookupService accounts = file.getFileSystem().getUserPrincipalLookupService();
    PosixFileAttributes posix = Files.readAttributes(file, PosixFileAttributes.class);
    Files.setOwner(file, posix.owner());
    p(posix.owner(), posix.group(), accounts.lookupPrincipalByGroupName(posix.group().getName()).equals(posix.group()));
    scratch.attempt("stranger", () -> accounts.lookupPrincipalByName("no such user"));
    scratch.attempt("extended", () -> {
      Files.setAttribute(file, "user:colour", new byte[] {1, 2});
      UserDefinedFileAttributeView view = Files.getFileAttributeView(file, UserDefinedFileAttributeView.class);
      p(view.list(), Files.getAttribute(file, "user:colour"));
      view.delete("colour");
      return view.list();
    });

    FileStore store = Files.getFileStore(file);
    p(store.name(), store.type(), store.getBlockSize(), store.getTotalSpace(), store.isReadOnly());
    p(file.getFileSystem().getFileStores().iterator().hasNext());
  }

  static void directories(Path file) throws IOException {
    Path directory = Files.createDirectories(scratch.path("a b/é"));
    Path copy = Files.copy(file, directory.resolve("copy"), StandardCopyOption.COPY_ATTRIBUTES);
    p(Files.mismatch(file, copy), PosixFilePermissions.toString(Files.getPosixFilePermissions(copy)));
    scratch.attempt("not empty", () -> Files.deleteIfExists(directory));
    scratch.attempt("no directory", () -> Files.newDirectoryStream(file));
    try (var stream = (SecureDirectoryStream<Path>) Files.newDirectoryStream(directory)) {
      stream.move(Path.of("copy"), stream, Path.of("副本"));
      p(stream.getFileAttributeView(Path.of("副本"), BasicFileAttributeView.class).readAttributes().size());
      stream.newByteChannel(Path.of("new"), java.util.Set.of(CREATE, WRITE)).close();
      stream.deleteFile(Path.of("new"));
    }
    Files.move(directory, scratch.path("moved"), StandardCopyOption.ATOMIC_MOVE);
    try (var all = Files.walk(scratch.root)) {
      p(all.map(scratch.root::relativize).sorted().toList());
    }
  }

  static void channels(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, READ, WRITE);
        FileChannel other = FileChannel.open(scratch.path("other"), CREATE, READ, WRITE)) {
      ByteBuffer[] parts = {ByteBuffer.allocate(3), ByteBuffer.allocate(0), ByteBuffer.allocateDirect(20)};
      p(channel.read(parts), channel.read(parts), channel.position());
      for (ByteBuffer each : parts) each.flip();
      p(other.write(parts), other.write(ByteBuffer.wrap(new byte[] {'x'}), 1), other.read(ByteBuffer.allocate(1), 99));
      p(channel.transferTo(7, 100, other), other.transferFrom(channel.position(8), 0, 100), other.truncate(12).size());
      other.force(true);
      p(Files.readString(scratch.path("other")));
      try (FileLock lock = channel.lock(0, 5, false)) {
        scratch.attempt("overlap", () -> channel.tryLock(4, 2, true));
        p(lock.isValid(), channel.tryLock(5, 2, true).isShared());
      }
    }
  }

  static void mappings() throws IOException {
    try (FileChannel channel = FileChannel.open(scratch.path("mapped"), CREATE, READ, WRITE)) {
      MappedByteBuffer shared = channel.map(FileChannel.MapMode.READ_WRITE, 5000, 10_000);
      shared.put(9999, (byte) 7);
      shared.force();
      MappedByteBuffer own = channel.map(FileChannel.MapMode.PRIVATE, 0, 15_000);
      p(channel.size(), own.get(14_999), own.put(14_999, (byte) 8).get(14_999), shared.get(9999), shared.load().isLoaded());
    }
  }

  static void watching() throws Exception {
    Path directory = Files.createDirectory(scratch.path("watched"));
    try (WatchService service = directory.getFileSystem().newWatchService()) {
      WatchKey key = directory.register(service, ENTRY_CREATE, ENTRY_DELETE);
      Files.delete(Files.createFile(directory.resolve("新 file")));
      for (int seen = 0; seen < 2; key.reset()) {
        for (WatchEvent<?> event : service.take().pollEvents()) p(++seen, event.kind(), event.context());
      }
      key.cancel();
      scratch.attempt("watch nothing", () -> scratch.path("absent").register(service, ENTRY_CREATE));
    }
  }
}
