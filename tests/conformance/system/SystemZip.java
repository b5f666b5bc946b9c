// Deflater, Inflater and the checksums, with arrays and with direct buffers.
import static support.Printing.p;

import java.nio.ByteBuffer;
import java.util.Random;
import java.util.zip.*;
import support.Printing;

public class SystemZip {
  static final byte[] TEXT = new byte[50_000];

  static ByteBuffer buffer(boolean isDirect) {
    return isDirect ? ByteBuffer.allocateDirect(2 * TEXT.length) : ByteBuffer.allocate(2 * TEXT.length);
  }

  public static void main(String[] arguments) throws Exception {
    Random random = new Random(3);
    for (int i = 0; i < TEXT.length; i++) TEXT[i] = (byte) ('a' + random.nextInt(6));
    for (int choice = 0; choice < 4; choice++) roundTrip(choice % 2 == 0, choice / 2 == 0);
    for (Checksum sum : new Checksum[] {new CRC32(), new Adler32()}) {
      sum.update(0x1FE);
      sum.update(TEXT, 3, 1000);
      sum.update(new byte[0]);
      sum.update(buffer(true).put(TEXT).flip().position(9));
      p(sum.getValue());
    }
    damage();
  }

  static void roundTrip(boolean isPlainDirect, boolean isPackedDirect) throws Exception {
    ByteBuffer plain = buffer(isPlainDirect).put(TEXT).flip();
    ByteBuffer packed = buffer(isPackedDirect);
    Deflater deflater = new Deflater(1);
    deflater.setDictionary(plain.slice(0, 100));
    deflater.setInput(plain.limit(1000));
    deflater.deflate(packed, Deflater.SYNC_FLUSH);
    deflater.setLevel(9);
    deflater.setStrategy(Deflater.FILTERED);
    plain.limit(TEXT.length);
    deflater.finish();
    while (!deflater.finished()) deflater.deflate(packed);
    p(deflater.getBytesRead(), packed.position() < TEXT.length / 2, deflater.getAdler());
    deflater.end();

    ByteBuffer result = buffer(isPlainDirect);
    Inflater inflater = new Inflater();
    inflater.setInput(packed.put((byte) 0).flip());
    p(inflater.inflate(result), inflater.needsDictionary(), inflater.getAdler());
    Printing.t("wrong dictionary", () -> { inflater.setDictionary(new byte[1]); return null; });
    inflater.setDictionary(plain.slice(0, 100));
    p(inflater.inflate(result), inflater.finished(), inflater.getRemaining(), result.flip().equals(plain.rewind()));
    inflater.end();
  }

  static void damage() throws Exception {
    Inflater inflater = new Inflater(true);
    byte[] storedThenInvalid = {0, 2, 0, -3, -1, 'o', 'k', 7};
    inflater.setInput(storedThenInvalid);
    try {
      inflater.inflate(new byte[10]);
    } catch (DataFormatException e) {
      p(e, inflater.getBytesRead(), inflater.getBytesWritten());
    }
    inflater.reset();
    inflater.setInput(storedThenInvalid, 0, 6);
    p(inflater.inflate(new byte[10]), inflater.needsInput());
    Printing.t("no such level", () -> new Deflater(42));
  }
}
