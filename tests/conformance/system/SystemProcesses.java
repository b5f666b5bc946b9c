// Starting, connecting, inspecting and ending other processes.
import static support.Printing.p;

import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import support.Scratch;

public class SystemProcesses {
  static ProcessBuilder shell(String script) {
    return new ProcessBuilder("sh", "-c", script);
  }

  static String outputOf(Process process) throws Exception {
    return new String(process.getInputStream().readAllBytes()).replace('\n', '|') + " status " + process.waitFor();
  }

  public static void main(String[] arguments) throws Exception {
    try (Scratch scratch = new Scratch()) {
      starting(scratch);
      redirecting(scratch);
    }
    handles();
  }

  static void starting(Scratch scratch) throws Exception {
    p(outputOf(new ProcessBuilder("printf", "[%s]", "two words", "", "é 中").start()));
    ProcessBuilder elsewhere = shell("echo \"$ONLY ${PWD##*/}\"; exit 7");
    elsewhere.directory(Files.createDirectory(scratch.path("目 录")).toFile()).environment().put("ONLY", "a=ü");
    p(outputOf(elsewhere.start()));
    p(outputOf(shell("printf %s \"$PATH\"").start()).startsWith(System.getenv("PATH")));
    try (FileChannel open = FileChannel.open(Files.createFile(scratch.path("kept")))) {
      p("descriptors", outputOf(new ProcessBuilder("ls", "/proc/self/fd").start()));
    }
    Path script = Files.writeString(scratch.path("script"), "echo plain $1\n");
    scratch.attempt("not executable", () -> refusalOf(new ProcessBuilder(script.toString())));
    Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
    p(outputOf(new ProcessBuilder(script.toString(), "script").start()));
    scratch.attempt("no program", () -> refusalOf(new ProcessBuilder("no-such-program")));
    scratch.attempt("no directory", () -> refusalOf(shell("true").directory(scratch.path("absent").toFile())));
  }

  /** Update releases differ in the words around the error's number and text. */
  static Object refusalOf(ProcessBuilder builder) {
    try {
      return builder.start();
    } catch (java.io.IOException e) {
      return e.getMessage().replaceFirst("Exec failed, error: (\\d+) \\((.*)\\) $", "error=$1, $2");
    }
  }

  static void redirecting(Scratch scratch) throws Exception {
    p(outputOf(shell("echo out; echo error >&2").redirectErrorStream(true).start()));
    Path log = Files.writeString(scratch.path("log"), "first\n");
    shell("echo second").redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile())).start().waitFor();
    List<Process> pipeline = ProcessBuilder.startPipeline(
        List.of(shell("cat").redirectInput(log.toFile()), shell("tr a-z A-Z"), shell("sort -r")));
    p(outputOf(pipeline.get(2)));
    shell("echo inherited").inheritIO().start().waitFor();
    Process deaf = shell("exec 0<&-; echo; exec sleep 60").start();
    deaf.getInputStream().read();
    scratch.attempt("child stopped reading", () -> { deaf.getOutputStream().write(new byte[100_000]); return null; });
    p(deaf.destroyForcibly().waitFor());
  }

  static void handles() throws Exception {
    Process child = new ProcessBuilder("cat", "-u", "-").start();
    child.getOutputStream().write('x');
    child.getOutputStream().flush();
    p(child.getInputStream().read(), child.waitFor(20, TimeUnit.MILLISECONDS));
    ProcessHandle handle = child.toHandle();
    ProcessHandle.Info info = handle.info();
    p(handle.isAlive(), handle.parent().get().equals(ProcessHandle.current()), ProcessHandle.current().descendants().toList().contains(handle));
    p(info.command().get(), info.arguments().get(), info.user().get(), info.totalCpuDuration().isPresent());
    p(Duration.between(info.startInstant().get(), Instant.now()).abs().toMinutes() < 5);
    p(handle.destroy(), child.onExit().get().exitValue(), handle.isAlive(), handle.destroy(), handle.info().command());
  }
}
