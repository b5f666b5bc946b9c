// Resolution and selection errors, and package-private overriding across packages and loaders.
import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.*;
import static support.Printing.*;

import org.objectweb.asm.*;
import support.Loader;

public class DispatchLinkErrors {
  static int callers;

  /** Calls owner.m() twice on a new receiver from a fresh class in the given package. */
  static void site(Loader parent, String label, String pkg, int opcode, String owner, boolean isInterface,
      String receiver) {
    String name = pkg + "/Caller" + callers++;
    ClassWriter w = type(ACC_PUBLIC, name, OBJECT);
    method(w, ACC_PUBLIC | ACC_STATIC, "run", TEXT, m -> {
      if (receiver != null) create(m, receiver);
      m.visitMethodInsn(opcode, owner, "m", TEXT, isInterface);
      m.visitInsn(ARETURN);
    });
    parent.add(w);
    for (int i = 0; i < 2; i++) t(label, () -> parent.call(name.replace('/', '.'), "run"));
  }

  static ClassWriter withM(int access, String name, String parent, String... interfaces) {
    return returning(type(ACC_PUBLIC, name, parent, interfaces), access, "m", name);
  }

  public static void main(String[] args) {
    Loader l = loader();
    l.add(returning(type(INTERFACE, "a/Abs", OBJECT), ACC_PUBLIC | ACC_ABSTRACT, "m", null));
    l.add(returning(type(INTERFACE, "a/One", OBJECT), ACC_PUBLIC, "m", "One"))
        .add(returning(type(INTERFACE, "a/Two", OBJECT), ACC_PUBLIC, "m", "Two"));
    l.add(returning(type(INTERFACE, "a/Again", OBJECT, "a/One"), ACC_PUBLIC | ACC_ABSTRACT, "m", null));
    l.add(type(ACC_PUBLIC, "a/Missing", OBJECT, "a/Abs")).add(type(ACC_PUBLIC, "a/Conflict", OBJECT, "a/One", "a/Two"));
    l.add(type(ACC_PUBLIC, "a/Mixed", OBJECT, "a/Abs", "a/One"))
        .add(type(ACC_PUBLIC, "a/Reabstracted", OBJECT, "a/One", "a/Again")).add(type(ACC_PUBLIC, "a/Empty", OBJECT));
    l.add(withM(0, "a/Weak", OBJECT, "a/Abs")).add(withM(ACC_PUBLIC | ACC_STATIC, "a/Static", OBJECT))
        .add(withM(ACC_PRIVATE, "a/Private", OBJECT));
    site(l, "missing", "a", INVOKEINTERFACE, "a/Abs", true, "a/Missing");
    site(l, "miranda", "a", INVOKEVIRTUAL, "a/Missing", false, "a/Missing");
    site(l, "conflict", "a", INVOKEVIRTUAL, "a/Conflict", false, "a/Conflict");
    site(l, "abstract and default", "a", INVOKEINTERFACE, "a/Abs", true, "a/Mixed");
    site(l, "re-abstracted", "a", INVOKEINTERFACE, "a/One", true, "a/Reabstracted");
    site(l, "not an implementor", "a", INVOKEINTERFACE, "a/One", true, "a/Empty");
    site(l, "non-public implementation", "a", INVOKEINTERFACE, "a/Abs", true, "a/Weak");
    site(l, "virtual on interface", "a", INVOKEVIRTUAL, "a/One", false, "a/Mixed");
    site(l, "interface on class", "a", INVOKEINTERFACE, "a/Weak", true, "a/Weak");
    site(l, "virtual on static", "a", INVOKEVIRTUAL, "a/Static", false, "a/Static");
    site(l, "static on virtual", "a", INVOKESTATIC, "a/Weak", false, null);
    site(l, "private", "a", INVOKEVIRTUAL, "a/Private", false, "a/Private");
    site(l, "no such method", "a", INVOKEVIRTUAL, "a/Empty", false, "a/Empty");
    site(l, "no such class", "a", INVOKESTATIC, "a/Nowhere", false, null);
    l.add(withM(0, "a/A", OBJECT)).add(withM(ACC_PUBLIC, "b/B", "a/A")).add(withM(0, "a/C", "b/B"))
        .add(withM(ACC_PUBLIC, "a/Opens", "a/A")).add(withM(ACC_PUBLIC, "b/Through", "a/Opens"));
    for (String receiver : new String[] {"a/A", "b/B", "a/C", "a/Opens", "b/Through"})
        site(l, "A.m on " + receiver, "a", INVOKEVIRTUAL, "a/A", false, receiver);
    site(l, "B.m on a/C", "b", INVOKEVIRTUAL, "b/B", false, "a/C");
    site(l, "A.m from b", "b", INVOKEVIRTUAL, "a/A", false, "b/B");
    ClassWriter bridge = type(ACC_PUBLIC, "a/Bridge", OBJECT);
    method(bridge, ACC_PUBLIC | ACC_STATIC, "run", "(La/A;)Ljava/lang/String;", m -> {
      m.visitVarInsn(ALOAD, 0);
      m.visitMethodInsn(INVOKEVIRTUAL, "a/A", "m", TEXT, false);
      m.visitInsn(ARETURN);
    });
    l.add(bridge);
    Loader child = new Loader(l).add(withM(ACC_PUBLIC, "a/Foreign", "a/A"));
    t("same package name, other loader", () -> l.call("a.Bridge", "run",
        child.loadClass("a.Foreign").getConstructor().newInstance()));
    site(child, "A.m from other loader", "a", INVOKEVIRTUAL, "a/A", false, "a/Foreign");
  }
}
