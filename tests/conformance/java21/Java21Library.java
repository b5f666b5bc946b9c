// Library code that is new in 21 or was rebuilt for it, where the VM has natives or shortcuts beneath it.
// release: 21
// gc-stress: 128
import static support.Printing.*;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.lang.reflect.Method;
import java.math.BigInteger;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeSet;
import jdk.net.ExtendedSocketOptions;
import support.Scratch;

public class Java21Library {
  protected interface Nested {}

  static void text() throws Exception {
    p(Charset.defaultCharset(), System.getProperty("native.encoding"), System.out.charset());
    for (String text : List.of("", "plain ascii text", "nul\0inside", "latin \u00e9 one", "wide \u20ac text")) {
      byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
      var modified = new ByteArrayOutputStream();
      new DataOutputStream(modified).writeUTF(text);
      p(new String(encoded, StandardCharsets.UTF_8).equals(text), Arrays.hashCode(modified.toByteArray()),
          text.indexOf('t'), text.indexOf(0x20ac), text.indexOf(-1), text.indexOf("t", 0, text.length()),
          Arrays.hashCode(text.chars().toArray()), Path.of("a", text.replaceAll("[^a-z]", "")).hashCode());
    }
    p(Arrays.hashCode(new short[] {-1, 2, 3}), new BigInteger("-123456789012345678901234567890").hashCode());
    StringBuilder narrowed = new StringBuilder("a\u20ac").append(Long.MIN_VALUE).deleteCharAt(1).repeat("-", 2);
    p(narrowed.toString().equals("a-9223372036854775808--"), 2e23, Math.clamp(7L, 1, 5), Float.floatToFloat16(1.5f));
  }

  static void collections() {
    var map = new LinkedHashMap<String, Integer>();
    map.put("b", 2);
    map.putFirst("a", 1);
    p(map.reversed(), List.of(1, 2, 3).reversed().getFirst(), new TreeSet<>(map.keySet()).getLast());
  }

  static void reflection() throws Exception {
    for (Class<?> type : List.of(Object.class, Nested.class, Nested[][].class, int.class, void.class, int[].class)) {
      p(type, type.accessFlags(), type.getModifiers(), type.isPrimitive(), type.isInterface(), type.isArray(),
          type.getProtectionDomain() == Java21Library.class.getProtectionDomain(), type.getSigners());
    }
    Method length = String.class.getMethod("length");
    why("receiver", () -> length.invoke(1));
    why("arity", () -> length.invoke("", 1));
    t("caller", () -> Class.class.getMethod("forName", String.class).invoke(null, "Java21Library"));
  }

  static void channels() throws Exception {
    try (Scratch scratch = new Scratch()) {
      Path source = Files.writeString(scratch.path("source"), "0123456789");
      Path target = Files.copy(source, scratch.path("target"));
      try (var from = FileChannel.open(source); var to = FileChannel.open(target, StandardOpenOption.APPEND)) {
        p(from.transferTo(2, 3, to), to.transferFrom(from, 13, 2), Files.readString(target));
      }
      try (var input = Files.newInputStream(source)) {
        p(input.skip(4), input.available());
      }
    }
    try (var socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      for (boolean choice : new boolean[] {true, false}) {
        p(socket.setOption(ExtendedSocketOptions.IP_DONTFRAGMENT, choice).getOption(ExtendedSocketOptions.IP_DONTFRAGMENT));
      }
    }
  }

  public static void main(String[] args) throws Exception {
    text();
    collections();
    reflection();
    channels();
  }
}
