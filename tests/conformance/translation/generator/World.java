package generator;

import static generator.Types.*;
import static org.objectweb.asm.Opcodes.*;
import static support.Assembly.method;
import static support.Assembly.ops;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import org.objectweb.asm.*;
import support.Assembly;
import support.Loader;

/**
 * A few classes of random methods, in three layers that each call only those below. Their version needs no stack maps.
 */
public final class World {
  public static final String ENTRY = "w.Entry";
  public static final int ENTRY_POINTS = 8, RESET = -1;
  /** In the order in which they first have instances. */
  static final String[] RECEIVERS = {"w.Base", "w.Middle", "w.Final", "w.Late"};

  private final Random random;
  private final Map<String, ClassWriter> classes = new LinkedHashMap<>();
  private final Operations callees = new Operations();

  public World(int seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    begin(Assembly.INTERFACE, "w/Face", Assembly.OBJECT);
    begin(ACC_PUBLIC, "w/Base", "generator/Probe$Cell", "w/Face");
    begin(ACC_PUBLIC, "w/Middle", "w/Base");
    begin(ACC_PUBLIC | ACC_FINAL, "w/Final", "w/Base");
    begin(ACC_PUBLIC, "w/Late", "w/Middle");
    begin(ACC_PUBLIC, "w/Constants", Assembly.OBJECT);
    begin(ACC_PUBLIC, "w/Entry", Assembly.OBJECT, "java/util/function/IntConsumer");
    addFields();
    addLayer("leaf", 12, 4);
    addLayer("middle", 6, 12);
    addEntry();
  }

  public ClassLoader loader() throws IOException {
    Loader loader = Assembly.loader();
    String dump = System.getProperty("dump");
    for (var each : classes.entrySet()) {
      loader.add(each.getValue());
      if (dump == null) continue;
      Files.write(Path.of(dump, each.getKey().substring(2) + ".class"), each.getValue().toByteArray());
    }
    return loader;
  }

  private void begin(int access, String name, String parent, String... interfaces) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(V1_5, access, name, null, parent, interfaces);
    writer.visitSource(name, null);
    classes.put(name, writer);
    if ((access & ACC_INTERFACE) == 0) method(writer, ACC_PUBLIC, "<init>", "()V", m -> {
      m.visitVarInsn(ALOAD, 0);
      m.visitMethodInsn(INVOKESPECIAL, parent, "<init>", "()V", false);
      if (name.equals("w/Base")) fillReferenceFields(m);
      m.visitInsn(RETURN);
    });
  }

  private static void fillReferenceFields(MethodVisitor m) {
    for (String type : Operations.FIELDS) {
      if (!isReference(type)) continue;
      m.visitVarInsn(ALOAD, 0);
      if (fits(BASE, type)) m.visitInsn(DUP);
      else m.visitFieldInsn(GETSTATIC, "w/Constants", Operations.field("final", type), type);
      m.visitFieldInsn(PUTFIELD, "w/Base", Operations.field("plain", type), type);
    }
  }

  private void addFields() {
    ClassWriter base = classes.get("w/Base"), constants = classes.get("w/Constants");
    for (String type : Operations.FIELDS) {
      base.visitField(0, Operations.field("plain", type), type, null, null);
      base.visitField(ACC_VOLATILE, Operations.field("volatile", type), type, null, null);
      base.visitField(ACC_STATIC, Operations.field("static", type), type, null, null);
      constants.visitField(ACC_STATIC | ACC_FINAL, Operations.field("final", type), type, null, null);
    }
    method(constants, ACC_STATIC, "<clinit>", "()V", m -> fillStatics(m, "w/Constants", "final"));
  }

  /** Arrays come first, since the constructor of `Base` reads them. */
  private void fillStatics(MethodVisitor m, String owner, String prefix) {
    Values values = new Values(random, m, callees, List.of());
    List<String> types = new ArrayList<>(Operations.FIELDS);
    types.sort(Comparator.comparing(type -> fits(BASE, type)));
    for (String type : types) {
      values.fresh(onStack(type));
      m.visitFieldInsn(PUTSTATIC, owner, Operations.field(prefix, type), type);
    }
    m.visitInsn(RETURN);
  }

  private record Signature(String name, List<String> parameters, String result) {
    String descriptor() { return "(" + String.join("", parameters) + ")" + result; }
  }

  private Signature signature(String name) {
    List<String> parameters = new ArrayList<>();
    for (int count = random.nextInt(random.nextInt(5) == 0 ? 8 : 4); count > 0; count--) parameters.add(any(random));
    int roll = random.nextInt(10);
    String result = roll < 3 ? pick(random, List.of("V", "V", "Z", "Z", "Z", "B", "C", "S"))
        : roll < 6 && !parameters.isEmpty() ? pick(random, parameters) : any(random);
    return new Signature(name, parameters, result);
  }

  private void define(String owner, int access, Signature signature, int actions) {
    List<String> locals = new ArrayList<>(signature.parameters);
    if ((access & ACC_STATIC) == 0) locals.add(0, BASE);
    int locking = random.nextInt(8) == 0 ? ACC_SYNCHRONIZED : 0;
    method(classes.get(owner), ACC_PUBLIC | access | locking, signature.name, signature.descriptor(),
        m -> new Body(random, m, callees, locals, signature.result).generate(actions));
  }

  private void addLayer(String prefix, int count, int mostActions) {
    List<Runnable> registrations = new ArrayList<>();
    for (int number = 0; number < count; number++) {
      Signature signature = signature(prefix + number);
      String name = signature.name, descriptor = signature.descriptor();
      int access = pick(random, List.of(ACC_STATIC, ACC_STATIC, ACC_FINAL, 0, 0, 0));
      define("w/Base", access, signature, random.nextInt(mostActions + 1));
      for (String subclass : access == 0 ? List.of("w/Middle", "w/Final", "w/Late") : List.<String>of()) {
        if (random.nextInt(3) == 0) define(subclass, 0, signature, random.nextInt(mostActions + 1));
      }
      if (access == ACC_STATIC) {
        registrations.add(() -> callees.addCall(INVOKESTATIC, "w/Base", name, descriptor));
      } else if (random.nextInt(3) == 0) {
        method(classes.get("w/Face"), ACC_PUBLIC | ACC_ABSTRACT, name, descriptor, null);
        registrations.add(() -> callees.addCall(INVOKEINTERFACE, "w/Face", name, descriptor, BASE));
      } else {
        registrations.add(() -> callees.addCall(INVOKEVIRTUAL, "w/Base", name, descriptor, BASE));
      }
    }
    registrations.forEach(Runnable::run);
  }

  /** `accept` runs the entry point of that number, or gives the static fields new values. */
  private void addEntry() {
    method(classes.get("w/Entry"), ACC_PUBLIC, "accept", "(I)V", m -> {
      Label reset = new Label();
      Label[] points = new Label[ENTRY_POINTS];
      Arrays.setAll(points, index -> new Label());
      m.visitVarInsn(ILOAD, 1);
      m.visitTableSwitchInsn(0, ENTRY_POINTS - 1, reset, points);
      for (int point = 0; point < ENTRY_POINTS; point++) {
        m.visitLabel(points[point]);
        callEntryPoint(m, signature("top" + point));
      }
      m.visitLabel(reset);
      fillStatics(m, "w/Base", "static");
    });
  }

  private void callEntryPoint(MethodVisitor m, Signature signature) {
    define("w/Entry", ACC_STATIC, signature, 8 + random.nextInt(50));
    Values values = new Values(random, m, callees, List.of());
    signature.parameters.forEach(values::input);
    m.visitMethodInsn(INVOKESTATIC, "w/Entry", signature.name, signature.descriptor(), false);
    if (!signature.result.equals("V")) {
      values.stack.add(onStack(signature.result));
      values.report();
    }
    ops(m, RETURN);
  }
}
