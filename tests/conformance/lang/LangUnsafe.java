// Unsafe on fields, static fields, arrays and native memory, and the library's atomics and buffers over it.
// gc-stress: 64
import static support.Printing.*;

import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.*;
import sun.misc.Unsafe;

public class LangUnsafe {
  static class Fields {
    static Object shared;
    boolean z;
    byte b;
    char c;
    short s;
    int i;
    long j;
    float f;
    double d;
    Object l = "constructed";
  }

  static Unsafe unsafe;

  static long offset(String name) throws Exception {
    return unsafe.objectFieldOffset(Fields.class.getDeclaredField(name));
  }

  static void fields() throws Exception {
    Fields o = (Fields) unsafe.allocateInstance(Fields.class);
    p(o.l);
    unsafe.putBoolean(o, offset("z"), true);
    unsafe.putByteVolatile(o, offset("b"), (byte) -2);
    unsafe.putChar(o, offset("c"), '\ufffe');
    unsafe.putShort(o, offset("s"), (short) -4);
    unsafe.putOrderedInt(o, offset("i"), -5);
    unsafe.putLongVolatile(o, offset("j"), -6L << 40);
    unsafe.putFloat(o, offset("f"), 7.5f);
    unsafe.putDoubleVolatile(o, offset("d"), -8.25);
    p(o.z, o.b, (int) o.c, o.s, o.i, o.j, o.f, o.d);
    p(unsafe.getBooleanVolatile(o, offset("z")), unsafe.getByte(o, offset("b")), (int) unsafe.getChar(o, offset("c")),
        unsafe.getShortVolatile(o, offset("s")), unsafe.getFloat(o, offset("f")), unsafe.getDouble(o, offset("d")));
    p(unsafe.compareAndSwapInt(o, offset("i"), 0, 1), unsafe.compareAndSwapInt(o, offset("i"), -5, 1),
        unsafe.getAndAddInt(o, offset("i"), Integer.MAX_VALUE), unsafe.getAndSetLong(o, offset("j"), 3), o.i, o.j);

    Field shared = Fields.class.getDeclaredField("shared");
    System.gc();
    unsafe.putObject(unsafe.staticFieldBase(shared), unsafe.staticFieldOffset(shared), new int[] {1});
    unsafe.compareAndSwapObject(o, offset("l"), null, new int[] {2});
    for (int i = 0; i < 200_000; i++) o.i += new int[20].length;
    p(Fields.shared, o.l);
    t("instance offset of a static", () -> unsafe.objectFieldOffset(shared));
    for (Class<?> type : new Class<?>[] {Runnable.class, Number.class, int.class, int[].class, Class.class}) {
      t("allocate " + type, () -> unsafe.allocateInstance(type));
    }
  }

  static void memory() {
    long address = unsafe.allocateMemory(16);
    unsafe.setMemory(address, 16, (byte) 0x81);
    unsafe.putLong(address + 3, 0x0102030405060708L);
    address = unsafe.reallocateMemory(address, 1 << 20);
    byte[] copy = new byte[16];
    unsafe.copyMemory(null, address, copy, Unsafe.ARRAY_BYTE_BASE_OFFSET, 16);
    p(copy, address % 8, unsafe.getByte(address), unsafe.getBoolean(copy, Unsafe.ARRAY_BYTE_BASE_OFFSET + 3L));
    unsafe.freeMemory(address);
    t("too much", () -> unsafe.allocateMemory(1L << 60));
    for (ByteOrder order : new ByteOrder[] {ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN}) {
      for (ByteBuffer buffer : new ByteBuffer[] {ByteBuffer.allocate(41), ByteBuffer.allocateDirect(41)}) {
        buffer.order(order).put((byte) 1).asIntBuffer().put(new int[] {1, 2, 3, 4, 5, 6, 7, -8});
        p(buffer.getLong(3), buffer.getShort(30), (int) buffer.getChar(31), buffer.putDouble(9, 0.1).getInt(11));
      }
    }
  }

  static void atomics() throws Exception {
    AtomicLong count = new AtomicLong();
    AtomicReference<Integer> boxed = new AtomicReference<>(0);
    Thread[] threads = new Thread[4];
    for (int i = 0; i < threads.length; i++) {
      threads[i] = new Thread(() -> {
        for (int round = 0; round < 20_000; round++) {
          count.addAndGet(3);
          boxed.updateAndGet(value -> value + 1);
        }
      });
      threads[i].start();
    }
    for (Thread thread : threads) thread.join();
    p(count, boxed, count.compareAndExchange(1, 2), count.compareAndExchangeRelease(240_000, 2), count.getOpaque());
  }

  public static void main(String[] args) throws Exception {
    Field instance = Unsafe.class.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    unsafe = (Unsafe) instance.get(null);
    fields();
    memory();
    atomics();
  }
}
