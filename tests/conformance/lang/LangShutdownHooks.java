// After an exception from main come its handler, the remaining threads and then the hooks. The status is 1.
import static support.Printing.*;

public class LangShutdownHooks {
  public static void main(String[] args) {
    Thread main = Thread.currentThread();
    main.setUncaughtExceptionHandler((thread, e) -> p("uncaught", thread.getName(), e));
    Thread removed = new Thread(() -> p("removed hook"));
    Runtime.getRuntime().addShutdownHook(removed);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> {
      p("hook", main.isAlive());
      t("late removal", () -> Runtime.getRuntime().removeShutdownHook(removed));
    }));
    p(Runtime.getRuntime().removeShutdownHook(removed));
    new Thread(() -> t("last thread", () -> {
      main.join();
      Thread.sleep(20);
      return main.getState();
    })).start();
    throw new IllegalStateException("from main");
  }
}
