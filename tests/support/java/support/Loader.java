package support;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

/** Defines assembled classes when they are first asked for, in preference to its parent's. */
public class Loader extends ClassLoader {
  private final Map<String, byte[]> pending = new HashMap<>();

  public Loader(ClassLoader parent) {
    super(parent);
  }

  public Loader add(ClassWriter writer) {
    byte[] bytes = writer.toByteArray();
    pending.put(new ClassReader(bytes).getClassName().replace('/', '.'), bytes);
    return this;
  }

  public Class<?> define(byte[] bytes) {
    return defineClass(null, bytes, 0, bytes.length);
  }

  @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Class<?> known = findLoadedClass(name);
    if (known != null) return known;
    return pending.containsKey(name) ? define(pending.get(name)) : super.loadClass(name, resolve);
  }

  /** Calls a public static method, and throws what it throws. */
  public Object call(String owner, String name, Object... args) throws Throwable {
    for (Method m : Class.forName(owner, true, this).getDeclaredMethods()) {
      if (!m.getName().equals(name)) continue;
      try {
        return m.invoke(null, args);
      } catch (InvocationTargetException e) {
        throw e.getCause();
      }
    }
    throw new IllegalArgumentException(name);
  }
}
