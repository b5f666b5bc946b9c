// The modules and packages of classes, and the VM's checks of reads and exports, in the boot layer and in a new one.
// options: --add-exports java.base/sun.security.action=ALL-UNNAMED
import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.*;
import static support.Printing.*;

import java.lang.module.*;
import java.util.*;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import support.Loader;

public class LangModules {
  /** A class whose `run` resolves another. */
  static ClassWriter user(String name, String used) {
    ClassWriter writer = type(ACC_PUBLIC, name, OBJECT);
    method(writer, ACC_PUBLIC | ACC_STATIC, "run", "()Ljava/lang/Object;", m -> {
      m.visitLdcInsn(Type.getObjectType(used));
      m.visitInsn(ARETURN);
    });
    return writer;
  }

  static ModuleLayer.Controller layerOf(Loader loader, ModuleDescriptor... descriptors) {
    Map<String, ModuleReference> all = new HashMap<>();
    for (ModuleDescriptor each : descriptors) {
      all.put(each.name(), new ModuleReference(each, null) {
        @Override public ModuleReader open() {
          throw new UnsupportedOperationException();
        }
      });
    }
    ModuleFinder finder = new ModuleFinder() {
      @Override public Optional<ModuleReference> find(String name) {
        return Optional.ofNullable(all.get(name));
      }

      @Override public Set<ModuleReference> findAll() {
        return new HashSet<>(all.values());
      }
    };
    Configuration graph = ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), all.keySet());
    return ModuleLayer.defineModules(graph, List.of(ModuleLayer.boot()), name -> loader);
  }

  static int users = 0;

  /** A new class each time, since a failed resolution is remembered. */
  static void use(Loader loader, String from, String used) {
    String name = from + "/User" + users++;
    t(from + " uses " + used, () -> loader.add(user(name, used)).call(name.replace('/', '.'), "run"));
  }

  public static void main(String[] args) throws Exception {
    for (Class<?> type : List.of(Object.class, int.class, void.class, int[][].class, String[].class,
        java.sql.Date[].class, java.util.logging.Level.class, javax.tools.Tool.class, LangModules.class)) {
      ClassLoader loader = type.getClassLoader();
      p(type, type.getModule().getName(), loader == null ? null : loader.getName(), type.getPackage());
    }
    t("the platform loader's class from the bootstrap loader", () -> Class.forName("java.sql.Date", false, null));
    p(Arrays.stream(Package.getPackages()).map(Package::getName).collect(Collectors.toSet())
        .containsAll(List.of("java.lang", "java.util.logging")));

    Loader loader = loader();
    ModuleLayer.Controller controller = layerOf(loader,
        ModuleDescriptor.newModule("a").exports("a").build(),
        ModuleDescriptor.newModule("b").exports("b").packages(Set.of("hidden")).version("1.2").build());
    Module a = controller.layer().findModule("a").get(), b = controller.layer().findModule("b").get();
    loader.add(type(ACC_PUBLIC, "b/Shown", OBJECT)).add(type(ACC_PUBLIC, "hidden/Inner", OBJECT));
    p(Class.forName("b.Shown", false, loader).getModule());
    for (String used : List.of("jdk/internal/misc/VM", "[Ljdk/internal/misc/VM;", "sun/security/action/GetPropertyAction",
        "java/sql/Date", "b/Shown", "hidden/Inner", "LangModules")) {
      use(loader, "unnamed", used);
      use(loader, "a", used);
    }
    controller.addReads(a, b);
    use(loader, "a", "b/Shown");
    use(loader, "a", "hidden/Inner");
    controller.addExports(b, "hidden", a).addReads(a, LangModules.class.getModule());
    use(loader, "a", "hidden/Inner");
    use(loader, "unnamed", "hidden/Inner");
    use(loader, "a", "LangModules");
    t("a package in two modules", () -> layerOf(loader, ModuleDescriptor.newModule("c").exports("b").build()));
    t("a class in java.lang", () -> loader.define(type(ACC_PUBLIC, "java/lang/Intruder", OBJECT).toByteArray()));
    t("a class that skips the checks",
        () -> loader.define(type(ACC_PUBLIC, "Magic", "jdk/internal/reflect/MagicAccessorImpl").toByteArray()));
  }
}
