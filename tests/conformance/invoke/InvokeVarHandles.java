// VarHandles on fields, arrays and views: the access modes, and sites that meet a handle they were not written for.
import static support.Printing.*;

import java.lang.invoke.*;
import java.nio.ByteOrder;
import java.util.*;

public class InvokeVarHandles {
  static class Cell {
    boolean z;
    byte b;
    char c;
    short s;
    int i;
    long j;
    float f;
    double d;
    CharSequence text;
    Object any;
    final int fixed = Integer.parseInt("3");
    static long total;
    static String name;
  }

  static class Sub extends Cell {}

  static VarHandle field(String name) throws Exception {
    return MethodHandles.lookup().unreflectVarHandle(Cell.class.getDeclaredField(name));
  }

  static Object readInt(VarHandle handle, Object holder) {
    return (int) handle.get(holder);
  }

  static Object writeInt(VarHandle handle, Cell holder) {
    handle.setRelease(holder, 5);
    return handle.get(holder);
  }

  static Object writeText(VarHandle handle, Cell holder, Object value) {
    return (String) handle.getAndSet(holder, value);
  }

  static void modes() throws Exception {
    Cell cell = new Sub();
    VarHandle i = field("i"), j = field("j"), z = field("z"), b = field("b"), c = field("c"), s = field("s");
    i.set(cell, 1);
    p((int) i.get(cell), (int) i.getAndAdd(cell, 2), (int) i.getOpaque(cell), (int) i.getAndAddRelease(cell, 4),
        (int) i.getAcquire(cell), (int) i.getAndBitwiseAndAcquire(cell, 6), (int) i.getVolatile(cell),
        (int) i.compareAndExchange(cell, 0, 1), (int) i.compareAndExchangeRelease(cell, 6, 8), cell.i);
    while (!i.weakCompareAndSetPlain(cell, 8, 9)) {}
    j.setVolatile(cell, 1L << 40);
    j.getAndBitwiseOr(cell, 1L);
    p(cell.i, j.compareAndSet(cell, 1L, 2L), j.compareAndSet(cell, (1L << 40) + 1, -1L), (long) j.getAndSet(cell, 3L));
    p((boolean) z.getAndBitwiseXor(cell, true), (byte) b.getAndAdd(cell, (byte) -100),
        (byte) b.getAndAdd(cell, (byte) -100), c.compareAndSet(cell, '\0', '\uffff'),
        (short) s.getAndSet(cell, (short) -2), cell.z, cell.b, (int) cell.c, cell.s);
    VarHandle f = field("f"), d = field("d"), total = field("total"), name = field("name");
    p(f.compareAndSet(cell, -0f, 1f), (float) f.getAndAdd(cell, 1.5f), (double) d.compareAndExchange(cell, 0.0, 2.5),
        cell.f, cell.d);
    total.setOpaque(4L);
    p((long) total.getAndAdd(5L), (long) total.get(), name.compareAndSet((String) null, "n"), (String) name.get());
    t("no such mode", () -> (boolean) z.getAndAdd(cell, true));
    t("no such mode for floats", () -> (float) f.getAndBitwiseOr(cell, 1f));
    t("static of the wrong type", () -> name.getAndSet((Object) 1));
  }

  static void surprises() throws Exception {
    for (String name : List.of("i", "b", "j", "any", "fixed", "total")) {
      t("read " + name, () -> readInt(field(name), new Sub()));
      t("write " + name, () -> writeInt(field(name), new Sub()));
    }
    t("null holder", () -> readInt(field("i"), null));
    why("wrong holder", () -> readInt(field("i"), "text"));
    t("exact", () -> readInt(field("i").withInvokeExactBehavior(), new Cell()));
    Cell cell = new Cell();
    for (Object value : new Object[] {"a", 1, new StringBuilder("b"), null, "c"})
      why("text", () -> writeText(field("text"), cell, value));
    p(cell.text);
  }

  static void elements() {
    VarHandle longs = MethodHandles.arrayElementVarHandle(long[].class);
    VarHandle objects = MethodHandles.arrayElementVarHandle(Object[].class);
    VarHandle view = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    long[] numbers = new long[2];
    Object[] strings = new String[1];
    byte[] bytes = new byte[8];
    view.set(bytes, 1, 0x01020304);
    p((long) longs.getAndAdd(numbers, 1, 7L), longs.compareAndSet(numbers, 1, 7L, 8L), numbers,
        objects.compareAndSet(strings, 0, (Object) null, "s"), (String) objects.getAcquire(strings, 0), bytes,
        (int) view.get(bytes, 0));
    why("bounds", () -> (long) longs.getVolatile(numbers, 2));
    why("negative", () -> (long) longs.get(numbers, -1));
    t("null array", () -> (long) longs.getVolatile((long[]) null, 0));
    t("wrong array", () -> (long) longs.get(bytes, 0));
    t("store", () -> objects.getAndSet(strings, 0, (Object) 1));
    why("result", () -> (Integer) objects.get(strings, 0));
    t("view bounds", () -> (int) view.get(bytes, 5));
    t("misaligned", () -> (int) view.getVolatile(bytes, 1));
  }

  public static void main(String[] args) throws Exception {
    modes();
    surprises();
    elements();
    VarHandle i = field("i");
    Cell shared = new Cell();
    Runnable count = () -> {
      for (int n = 0; n < 20_000; n++) i.getAndAdd(shared, 1);
    };
    Thread other = new Thread(count);
    other.start();
    count.run();
    other.join();
    p(shared.i);
  }
}
