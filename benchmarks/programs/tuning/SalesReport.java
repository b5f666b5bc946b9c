// Answers business questions about a list of records with streams, collectors and lambdas.
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.summingLong;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

public class SalesReport {
  static final int ROUNDS = 180;

  enum Region { NORTH, SOUTH, EAST, WEST }

  record Product(String name, int cents) {}

  record Customer(int id, Region region) {}

  record Line(Product product, int quantity) {
    long cents() { return (long) product.cents() * quantity; }
  }

  record Order(Customer customer, int month, List<Line> lines) {
    long cents() { return lines.stream().mapToLong(Line::cents).sum(); }
  }

  static List<Order> orders(Random random) {
    List<Product> products =
        IntStream.range(0, 60).mapToObj(i -> new Product("item" + i, 100 + random.nextInt(9000))).toList();
    List<Customer> customers =
        IntStream.range(0, 200).mapToObj(i -> new Customer(i, Region.values()[random.nextInt(4)])).toList();
    return Stream.generate(() -> {
      List<Line> lines = Stream.generate(() -> new Line(pick(products, random), 1 + random.nextInt(5)))
          .limit(1 + random.nextInt(5))
          .toList();
      return new Order(pick(customers, random), 1 + random.nextInt(12), lines);
    }).limit(1500).toList();
  }

  static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  static Map<Region, Long> revenueByRegion(List<Order> orders) {
    return orders.stream().collect(
        groupingBy(order -> order.customer().region(), () -> new EnumMap<>(Region.class), summingLong(Order::cents)));
  }

  static String bestSellers(List<Order> orders) {
    return orders.stream()
        .flatMap(order -> order.lines().stream())
        .collect(groupingBy(line -> line.product().name(), TreeMap::new, summingLong(Line::quantity)))
        .entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(5)
        .map(entry -> entry.getKey() + "=" + entry.getValue())
        .collect(joining(","));
  }

  static Optional<Customer> biggestSpender(List<Order> orders) {
    return orders.stream().max(Comparator.comparingLong(Order::cents)).map(Order::customer);
  }

  static long bulkBuyers(List<Order> orders) {
    return orders.stream()
        .filter(order -> order.lines().stream().anyMatch(line -> line.quantity() >= 5))
        .map(Order::customer)
        .distinct()
        .count();
  }

  public static void main(String[] args) {
    List<Order> all = orders(new Random(3));
    long checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
      int first = 1 + round % 9;
      Predicate<Order> started = order -> order.month() >= first;
      List<Order> period = all.stream().filter(started.and(order -> order.month() < first + 4)).toList();
      Map<Boolean, Long> sizes = period.stream().collect(partitioningBy(order -> order.lines().size() > 2, counting()));
      String report = revenueByRegion(period) + bestSellers(period) + sizes + bulkBuyers(period)
          + biggestSpender(period).map(Customer::id).orElse(-1);
      checksum = checksum * 31 + report.hashCode();
    }
    System.out.println("checksum " + checksum);
  }
}
