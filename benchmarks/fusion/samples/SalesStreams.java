// Sales reports computed with stream pipelines.
import java.util.*;
import java.util.stream.*;

public class SalesStreams {
    static final int REPORTS = 40;
    static final String[] REGIONS = {"north", "south", "east", "west"};

    record Sale(String region, int quantity, int price) {
        long amount() {
            return (long) quantity * price;
        }
    }

    static long report(List<Sale> sales, int minimum) {
        Map<String, Long> totals = sales.stream()
            .filter(sale -> sale.quantity() >= minimum)
            .collect(Collectors.groupingBy(Sale::region, Collectors.summingLong(Sale::amount)));
        int dearest = sales.stream()
            .map(Sale::price)
            .distinct()
            .sorted(Comparator.reverseOrder())
            .limit(10)
            .reduce(0, Integer::sum);
        return dearest + totals.values().stream().mapToLong(total -> total % 1009).sum();
    }

    public static void main(String[] args) {
        List<Sale> sales = IntStream.range(0, 3000)
            .mapToObj(i -> new Sale(REGIONS[i % 4], i * 7 % 19, i * 31 % 211))
            .collect(Collectors.toList());
        long sum = IntStream.range(0, REPORTS).mapToLong(i -> report(sales, i % 10)).sum();
        System.out.println(sum);
    }
}
