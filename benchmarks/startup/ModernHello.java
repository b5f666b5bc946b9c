// A short program whose lambdas, string concatenation and record methods all link through invokedynamic.
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

public class ModernHello {
  record Guest(String name, int age) {}

  public static void main(String[] args) {
    List<Guest> guests = new ArrayList<>(List.of(new Guest("Ada", 36), new Guest("Alan", 41), new Guest("Kay", 23)));
    guests.sort(Comparator.comparingInt(Guest::age));
    guests.removeIf(guest -> guest.equals(new Guest("Alan", 41)));
    guests.forEach(guest -> System.out.println("Hello, " + guest.name() + ": " + guest));
  }
}
