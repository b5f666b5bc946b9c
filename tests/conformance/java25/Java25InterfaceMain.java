// A `main` that is an interface's default method, and ends in an exception.
// release: 25
public class Java25InterfaceMain implements Java25Startable {}

interface Java25Startable {
  default void main() {
    Throwable failure = new IllegalStateException();
    IO.println(getClass().getName() + " " + java.util.List.of(failure.getStackTrace()));
    throw new RuntimeException(failure);
  }
}
