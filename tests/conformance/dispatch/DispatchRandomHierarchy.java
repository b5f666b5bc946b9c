// Seeded random class and interface hierarchies: the method or error each virtual and interface call gives.
// gc-stress: 64
import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.*;
import static support.Printing.*;

import java.util.*;
import org.objectweb.asm.*;
import support.Loader;

public class DispatchRandomHierarchy {
  static final int INTERFACES = 5, CLASSES = 8, METHODS = 3;

  static String[] pick(Random random, List<String> from, int oneIn) {
    return from.stream().filter(name -> random.nextInt(oneIn) == 0).toArray(String[]::new);
  }

  /**
   * Whether several defaults are maximally specific. There invokeinterface gives AbstractMethodError on OpenJDK 17
   * but IncompatibleClassChangeError in the JVMS, so both print alike.
   */
  static boolean conflicts(Loader loader, List<String> interfaces, Object receiver, String name) throws Exception {
    for (Class<?> c = receiver.getClass(); c != Object.class; c = c.getSuperclass()) {
      for (java.lang.reflect.Method m : c.getDeclaredMethods()) if (m.getName().equals(name)) return false;
    }
    Map<Class<?>, Boolean> isDefault = new HashMap<>();
    for (String candidate : interfaces) {
      Class<?> c = loader.loadClass(candidate.replace('/', '.'));
      if (c.isInstance(receiver)) for (java.lang.reflect.Method m : c.getDeclaredMethods())
          if (m.getName().equals(name)) isDefault.put(c, m.isDefault());
    }
    return isDefault.keySet().stream().filter(c ->
        isDefault.get(c) && isDefault.keySet().stream().noneMatch(d -> d != c && c.isAssignableFrom(d))).count() > 1;
  }

  static void world(int seed) throws Throwable {
    Random random = new Random(seed * 7919L);
    Loader loader = loader();
    List<String> interfaces = new ArrayList<>(), classes = new ArrayList<>();
    for (int i = 0; i < INTERFACES; i++) {
      String name = "p/I" + i;
      String[] parents = pick(random, interfaces, 3);
      ClassWriter w = type(INTERFACE, name, OBJECT, parents);
      p("interface", name, parents);
      for (int m = 0; m < METHODS; m++) {
        int roll = random.nextInt(6);
        if (roll > 2) continue;
        returning(w, roll == 0 ? ACC_PUBLIC | ACC_ABSTRACT : ACC_PUBLIC, "m" + m, name);
        p(" ", "m" + m, roll == 0 ? "abstract" : "default");
      }
      loader.add(w);
      interfaces.add(name);
    }
    for (int i = 0; i < CLASSES; i++) {
      String name = (random.nextInt(3) == 0 ? "q/C" : "p/C") + i;
      String parent = i == 0 || random.nextInt(6) == 0 ? OBJECT : classes.get(Math.max(0, i - 1 - random.nextInt(3)));
      String[] parents = pick(random, interfaces, 4);
      ClassWriter w = type(ACC_PUBLIC, name, parent, parents);
      p("class", name, parent, parents);
      for (int m = 0; m < METHODS; m++) {
        int[] choices = {ACC_PUBLIC, ACC_PUBLIC, ACC_PUBLIC, 0, ACC_PUBLIC | ACC_ABSTRACT};
        int roll = random.nextInt(14);
        if (roll >= choices.length) continue;
        returning(w, choices[roll], "m" + m, name);
        p(" ", "m" + m, "flags", choices[roll]);
      }
      loader.add(w);
      classes.add(name);
    }
    List<String> owners = new ArrayList<>(interfaces);
    owners.addAll(classes);
    ClassWriter caller = type(ACC_PUBLIC, "p/Caller", OBJECT);
    for (String owner : owners) for (int i = 0; i < METHODS; i++) {
      String target = "m" + i;
      boolean isInterface = interfaces.contains(owner);
      method(caller, ACC_PUBLIC | ACC_STATIC, owner.substring(2) + target, "(L" + owner + ";)Ljava/lang/String;", m -> {
        m.visitVarInsn(ALOAD, 0);
        m.visitMethodInsn(isInterface ? INVOKEINTERFACE : INVOKEVIRTUAL, owner, target, TEXT, isInterface);
        m.visitInsn(ARETURN);
      });
    }
    loader.add(caller);
    for (String receiver : classes) {
      Object instance = loader.loadClass(receiver.replace('/', '.')).getConstructor().newInstance();
      for (String owner : owners) {
        if (!loader.loadClass(owner.replace('/', '.')).isInstance(instance)) continue;
        for (int i = 0; i < METHODS; i++) {
          Object result;
          try {
            result = loader.call("p.Caller", owner.substring(2) + "m" + i, instance);
          } catch (LinkageError e) {
            result = e.getClass().getSimpleName();
            boolean either = e instanceof AbstractMethodError || e.getClass() == IncompatibleClassChangeError.class;
            if (either && interfaces.contains(owner) && conflicts(loader, interfaces, instance, "m" + i))
                result = "conflict";
          }
          System.out.println(seed + " " + owner + ".m" + i + " on " + receiver + " " + result);
        }
      }
    }
  }

  public static void main(String[] args) throws Throwable {
    for (int seed = 1; seed <= 24; seed++) world(seed);
  }
}
