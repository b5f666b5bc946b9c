// System.exit from another thread runs the hooks, and ends threads that spin, wait or block with no `finally`.
import static support.Printing.*;

public class LangExit {
  static void start(Case body) {
    new Thread(() -> {
      try {
        t("returned", body);
      } finally {
        p("finally");
      }
    }).start();
  }

  static synchronized Object spin() {
    while (true) continue;
  }

  public static void main(String[] args) throws Exception {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> p("hook")));
    start(LangExit::spin);
    start(LangExit::spin);
    start(() -> new java.util.concurrent.SynchronousQueue<>().take());
    start(() -> {
      Thread.sleep(50);
      System.exit(42);
      return null;
    });
    Thread.currentThread().join();
  }
}
