// Who is on the stack: StackWalker, caller-sensitive methods and access control contexts.
// From JDK 21 on, this has `java` too call methods through the accessors whose frames polyjvm shows.
// options: -Djdk.reflect.useNativeAccessorOnly=true
import static support.Printing.*;

import java.lang.StackWalker.Option;
import java.lang.invoke.*;
import java.security.*;
import java.util.*;
import java.util.function.*;

@SuppressWarnings("removal")
public class InvokeCallers {
  static final StackWalker WALKER = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);

  static class Callee {
    static Object caller() {
      return WALKER.getCallerClass();
    }

    static Object frames(StackWalker walker) {
      return walker.walk(s -> s.map(f -> f.getMethodName() + (f.isNativeMethod() ? "*" : "")).toList());
    }
  }

  static class Context extends SecurityManager {
    Object classes() {
      return getClassContext();
    }
  }

  static Object below(int depth, Supplier<Object> action) {
    return depth == 0 ? action.get() : below(depth - 1, action);
  }

  static Object describe(long unused) {
    return WALKER.walk(s -> s.map(f -> show(new Object[] {f, f.getDeclaringClass(), f.getMethodType(),
        f.getDescriptor(), f.getByteCodeIndex(), f.getFileName()})).toList());
  }

  static boolean may(Permission permission) {
    try {
      AccessController.checkPermission(permission);
      return true;
    } catch (AccessControlException e) {
      return false;
    }
  }

  static void accessControl() throws Exception {
    Permission own = new RuntimePermission("exitVM");
    AccessControlContext nothing = new AccessControlContext(new ProtectionDomain[] {new ProtectionDomain(null, null)});
    PrivilegedAction<Boolean> check = () -> may(own);
    p(may(own), may(new AllPermission()), AccessController.doPrivileged(check),
        AccessController.doPrivileged(check, nothing),
        AccessController.doPrivileged((PrivilegedAction<Boolean>) () -> AccessController.doPrivileged(check), nothing));
    Thread heir = AccessController.doPrivileged((PrivilegedAction<Thread>) () -> new Thread(() -> p(may(own))), nothing);
    heir.start();
    heir.join();
    int allowed = 0;
    for (int i = 0; i < 2000; i++) allowed += AccessController.doPrivileged(check, i % 4 == 0 ? nothing : null) ? 1 : 0;
    p(allowed);
  }

  public static void main(String[] args) throws Throwable {
    p(describe(0));
    p(below(300, () -> WALKER.walk(s -> s.count())), below(50, () -> WALKER.walk(s -> s.skip(40).findFirst())));
    p(below(20, () -> WALKER.walk(s -> s.mapToLong(f -> WALKER.walk(inner -> inner.limit(2).count())).sum())));
    t("escaped stream", () -> WALKER.walk(s -> s).count());
    var frames = Callee.class.getDeclaredMethod("frames", StackWalker.class);
    p(frames.invoke(null, WALKER), frames.invoke(null, StackWalker.getInstance(Option.SHOW_REFLECT_FRAMES)));
    p(MethodHandles.lookup().unreflect(frames).invoke(WALKER));
    var caller = Callee.class.getDeclaredMethod("caller");
    Supplier<Object> reference = Callee::caller;
    p(Callee.caller(), caller.invoke(null), MethodHandles.lookup().unreflect(caller).invoke(), reference.get());
    p(MethodHandles.class.getMethod("lookup").invoke(null), new Context().classes());
    accessControl();
  }
}
