// Recalculates a sheet of decimal amounts: cells keyed by records, cached values and formatted output.
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class Spreadsheet {
  static final int ROUNDS = 3100;
  static final int ROWS = 40;
  static final Pattern FORMULA = Pattern.compile("=(SUM|MAX|PRODUCT)\\(([A-Z])(\\d+):([A-Z])(\\d+)\\)");
  static final Map<String, BinaryOperator<BigDecimal>> FUNCTIONS =
      Map.of("SUM", BigDecimal::add, "MAX", BigDecimal::max, "PRODUCT", BigDecimal::multiply);

  record Address(char column, int row) {}

  sealed interface Content permits Amount, Formula {}

  record Amount(BigDecimal value) implements Content {}

  record Formula(BinaryOperator<BigDecimal> function, List<Address> inputs) implements Content {}

  private final Map<Address, Content> contents = new HashMap<>();
  private final Map<Address, BigDecimal> cache = new HashMap<>();
  private final Map<Address, Set<Address>> dependants = new HashMap<>();

  static Content parse(String text) {
    Matcher matcher = FORMULA.matcher(text);
    if (!matcher.matches()) return new Amount(new BigDecimal(text));
    List<Address> inputs = new ArrayList<>();
    int lastRow = Integer.parseInt(matcher.group(5));
    for (char column = matcher.group(2).charAt(0); column <= matcher.group(4).charAt(0); column++) {
      for (int row = Integer.parseInt(matcher.group(3)); row <= lastRow; row++) inputs.add(new Address(column, row));
    }
    return new Formula(FUNCTIONS.get(matcher.group(1)), inputs);
  }

  void set(Address address, String text) {
    Content content = parse(text);
    if (contents.put(address, content) instanceof Formula old) {
      for (Address input : old.inputs()) dependants.get(input).remove(address);
    }
    if (content instanceof Formula formula) {
      for (Address input : formula.inputs()) dependants.computeIfAbsent(input, k -> new LinkedHashSet<>()).add(address);
    }
    invalidate(address);
  }

  private void invalidate(Address address) {
    if (cache.remove(address) != null) dependants.getOrDefault(address, Set.of()).forEach(this::invalidate);
  }

  BigDecimal get(Address address) {
    BigDecimal value = cache.get(address);
    if (value == null) {
      value = compute(contents.get(address)).setScale(2, RoundingMode.HALF_EVEN);
      cache.put(address, value);
    }
    return value;
  }

  private BigDecimal compute(Content content) {
    if (content instanceof Formula formula) {
      return formula.inputs().stream().map(this::get).reduce(formula.function()).orElseThrow();
    }
    return content instanceof Amount amount ? amount.value() : BigDecimal.ZERO;
  }

  public static void main(String[] args) {
    Random random = new Random(13);
    Spreadsheet sheet = new Spreadsheet();
    Address peak = new Address('E', 1);
    sheet.set(peak, "=MAX(D1:D" + ROWS + ")");
    long checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
      int row = 1 + random.nextInt(ROWS);
      sheet.set(new Address('A', row), random.nextInt(500) + "." + random.nextInt(100));
      sheet.set(new Address('B', row), Integer.toString(random.nextInt(30) - 10));
      sheet.set(new Address('C', row), "=PRODUCT(A" + row + ":B" + row + ")");
      sheet.set(new Address('D', row), "=SUM(C" + Math.max(1, row - 5) + ":C" + row + ")");
      String status = String.format(Locale.ROOT, "row %3d: peak %12s", row, sheet.get(peak).toPlainString());
      checksum = checksum * 31 + status.hashCode();
    }
    System.out.println("checksum " + checksum);
  }
}
