// Imports lines of which many are malformed: exceptions are thrown, wrapped, suppressed and cleaned up after.
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

public class RecordImport {
  static final int ROUNDS = 95000;

  static class ValidationException extends Exception {
    private final String field;

    ValidationException(String field, String problem, Throwable cause) {
      super(field + " " + problem, cause);
      this.field = field;
    }

    String getField() { return field; }
  }

  static class StorageException extends RuntimeException {
    StorageException(String message) { super(message); }
  }

  enum Grade { BRONZE, SILVER, GOLD }

  record Member(String name, int age, Grade grade) {
    Member {
      if (age < 0 || age > 120) throw new IllegalArgumentException("age out of range: " + age);
    }
  }

  static class Store {
    long committed;
    int rollbacks;

    class Transaction implements AutoCloseable {
      private int pending;

      void insert(Member member) {
        if (member.age() % 17 == 0) throw new StorageException("duplicate key " + member.name());
        pending += member.age() * (1 + member.grade().ordinal());
      }

      @Override public void close() {
        committed += pending;
        if (pending == 0 && ++rollbacks % 50 == 0) throw new StorageException("rollback failed");
      }
    }
  }

  static int number(String field, String text) throws ValidationException {
    try {
      return Integer.parseInt(text);
    } catch (NumberFormatException e) {
      throw new ValidationException(field, "is not a number", e);
    }
  }

  static Member parse(String line) throws ValidationException {
    String[] fields = line.split(";");
    try {
      return new Member(fields[0], number("age", fields[1]), Grade.valueOf(fields[2]));
    } catch (ArrayIndexOutOfBoundsException e) {
      throw new ValidationException("line", "is too short", e);
    } catch (IllegalArgumentException e) {
      throw new ValidationException("value", "is not allowed", e);
    }
  }

  static String line(Random random, int id) {
    String age = random.nextInt(8) == 0 ? "n/a" : Integer.toString(random.nextInt(135));
    String grade = random.nextInt(12) == 0 ? "TIN" : Grade.values()[random.nextInt(3)].name();
    return random.nextInt(10) == 0 ? "member" + id + ";" + age : "member" + id + ";" + age + ";" + grade;
  }

  public static void main(String[] args) {
    Random random = new Random(5);
    Store store = new Store();
    Map<String, Integer> failures = new TreeMap<>();
    int attempts = 0;
    for (int id = 0; id < ROUNDS; id++) {
      try (Store.Transaction transaction = store.new Transaction()) {
        transaction.insert(parse(line(random, id)));
      } catch (ValidationException e) {
        failures.merge(e.getField() + "/" + e.getCause().getClass().getSimpleName(), 1, Integer::sum);
      } catch (StorageException e) {
        failures.merge(e.getSuppressed().length > 0 ? "storage twice" : "storage", 1, Integer::sum);
      } finally {
        attempts++;
      }
    }
    System.out.println(attempts + " attempts, " + store.committed + " committed, " + failures);
  }
}
