// Preview features, and which versions of class files load.
// release: 25
// options: --enable-preview
import static support.Printing.*;

import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.util.concurrent.StructuredTaskScope;
import java.util.function.Supplier;

public class Java25Preview {
  static final ScopedValue<String> USER = ScopedValue.newInstance();

  static String fit(long value) {
    return switch (value) {
      case 0L -> "zero";
      case byte small -> "byte";
      case int medium -> "int";
      case long large -> "long";
    };
  }

  static Class<?> define(int major, int minor) {
    byte[] bytes = ClassFile.of().build(ClassDesc.of("Versioned"), type -> type.withVersion(major, minor));
    return new ClassLoader() {
      Class<?> define() { return defineClass(null, bytes, 0, bytes.length); }
    }.define();
  }

  static void main() throws Exception {
    p(fit(0), fit(-128), fit(1 << 20), fit(1L << 40));
    Supplier<String> once = StableValue.supplier(() -> new String("stable"));
    p(once.get() == once.get());
    p(ScopedValue.where(USER, "inherited").call(() -> {
      try (var scope = StructuredTaskScope.open()) {
        var task = scope.fork(USER::get);
        scope.join();
        return task.get();
      }
    }));
    int newest = ClassFile.latestMajorVersion();
    for (int major = newest - 1; major <= newest + 1; major++) {
      for (int minor : new int[] {0, 1, 0xFFFF}) {
        int version = major;
        t((major - newest) + "." + minor, () -> define(version, minor));
      }
    }
  }
}
