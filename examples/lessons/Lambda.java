import java.util.function.IntSupplier;

public class Lambda {
  static int apply(int captured) {
    IntSupplier next = () -> captured + 1;
    return next.getAsInt();
  }

  public static void main(String[] arguments) {
    System.out.println(apply(41));
  }
}
