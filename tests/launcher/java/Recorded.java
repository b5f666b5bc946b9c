import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;

/** Calls of every kind on one thread, some on classes that are then unloaded. With an argument, it prints the time. */
public class Recorded {
  public static class Passing {
    @Override
    public String toString() {
      return "passing";
    }
  }

  public static void main(String[] arguments) throws Throwable {
    byte[] bytes = Recorded.class.getResourceAsStream("Recorded$Passing.class").readAllBytes();
    var hash = MethodHandles.lookup().findVirtual(Object.class, "hashCode", MethodType.methodType(int.class));
    int length = 0;
    for (int round = 0; round < 20; round++) {
      Class<?> passing = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
      for (Object each : List.of(passing.getConstructor().newInstance(), "text", 1, 2L, 'c', List.of())) {
        length += each.toString().length() + ((String) Object.class.getMethod("toString").invoke(each)).length();
        int ignored = (int) hash.invokeExact(each);
      }
      Object[] array = new String[0][];
      length += array.equals(passing) ? 1 : 0;
      if (round % 10 == 5) System.gc();
    }
    System.out.println(arguments.length == 0 ? length : System.nanoTime());
  }
}
