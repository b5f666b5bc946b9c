// System properties, assertion options, native libraries, the standard streams and the clocks.
// options: -Dplain=value -Dempty= -Dplain=later -ea -da:LangSystem$Quiet -Xmx64m
// arguments: one "two words" ""
import static support.Printing.*;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.PrintStream;
import java.time.Instant;

public class LangSystem {
  static class Quiet {}

  static native void absent();

  public static void main(String[] args) throws Exception {
    p((Object) args);
    for (String key : ("plain empty java.home java.specification.version java.vm.specification.version os.name os.arch "
        + "os.version user.name user.home user.language user.country file.encoding native.encoding sun.jnu.encoding "
        + "file.separator path.separator java.io.tmpdir sun.arch.data.model sun.boot.library.path").split(" ")) {
      p(key, System.getProperty(key));
    }
    p(LangSystem.class.desiredAssertionStatus(), Quiet.class.desiredAssertionStatus(), String.class.desiredAssertionStatus());
    ClassLoader.getSystemClassLoader().setPackageAssertionStatus("other", false);
    p(LangSystem.class.desiredAssertionStatus(), Quiet.class.desiredAssertionStatus());

    p(System.mapLibraryName("name"));
    File notALibrary = File.createTempFile("libempty", ".so");
    notALibrary.deleteOnExit();
    for (Runnable each : new Runnable[] {() -> System.loadLibrary("no-such-library"),
        () -> System.load(notALibrary.getPath()), LangSystem::absent}) {
      t("native code", () -> {
        each.run();
        return "ran";
      });
    }

    PrintStream original = System.out;
    ByteArrayOutputStream captured = new ByteArrayOutputStream();
    for (int i = 0; i < 30_000; i++) {
      if (i == 29_990) System.setOut(new PrintStream(captured, true));
      System.out.print(i < 29_990 ? "" : "x");
    }
    System.setOut(original);
    p(captured);

    Runtime runtime = Runtime.getRuntime();
    p(runtime.availableProcessors(), runtime.maxMemory() <= 64 << 20, runtime.freeMemory() <= runtime.totalMemory(),
        runtime.totalMemory() <= 64 << 20);
    p(Math.abs(Instant.now().toEpochMilli() - System.currentTimeMillis()) < 5000);
    p(new String("interned").intern() == "interned", System.identityHashCode(null));
  }
}
