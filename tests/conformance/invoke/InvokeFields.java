// Reading and writing fields by reflection: conversions, access, finals and initialisation.
import static support.Printing.*;

import java.lang.reflect.Field;
import java.util.List;

public class InvokeFields {
  public static class Fields {
    public static long shared = 1L << 40;
    public volatile int number = -7;
    public int plain = -3;
    public static final String CONSTANT = "constant";
    private String secret = "secret";
    public char letter = 'x';
    public String text = "before";
    public final Object fixed = "fixed";
    private double hidden = 0.5;
  }

  static class Late {
    static int value = 5;
  }

  record Point(int x) {}

  public static void main(String[] args) throws Exception {
    Fields target = new Fields();
    for (boolean overrides : new boolean[] {false, true}) {
      for (Field field : Fields.class.getDeclaredFields()) {
        field.setAccessible(overrides);
        why(field.getName(), () -> field.get(target));
        why("  as int", () -> field.getInt(target));
        why("  as long", () -> field.getLong(target));
        why("  of another", () -> field.get("other"));
        t("  of null", () -> field.get(null));
        why("  set as int", () -> {
          field.setInt(target, -1);
          return field.get(target);
        });
        why("  set as long", () -> {
          field.setLong(target, Long.MIN_VALUE);
          return field.get(target);
        });
        for (Object value : new Object[] {null, "after", 300, 'y', 2.5}) {
          why("  set", () -> {
            field.set(target, value);
            return field.get(target);
          });
        }
      }
    }
    t("not exported", () -> Class.forName("jdk.internal.misc.Unsafe").getField("INVALID_FIELD_OFFSET").getLong(null));
    t("not accessible", () -> String.class.getDeclaredField("value").get(""));
    for (Field field : List.of(Late.class.getDeclaredField("value"), Point.class.getDeclaredField("x"))) {
      field.setAccessible(true);
      p(field.getInt(new Point(4)));
      t("set", () -> {
        field.setInt(new Point(4), 6);
        return Late.value;
      });
    }
  }
}
