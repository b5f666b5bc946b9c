// What else the library asks of the system or the VM: preferences in files, the time zone, and java.sql's callers.
import static support.Printing.p;

import java.nio.file.Files;
import java.sql.DriverManager;
import java.util.TimeZone;
import java.util.prefs.Preferences;
import support.Printing;
import support.Scratch;

public class SystemPlatform {
  public static void main(String[] arguments) throws Exception {
    p(TimeZone.getDefault().toZoneId());
    Printing.t("no driver", () -> DriverManager.getConnection("jdbc:none:"));
    try (Scratch scratch = new Scratch()) {
      System.setProperty("java.util.prefs.userRoot", scratch.root.toString());
      Preferences node = Preferences.userRoot().node("colours");
      node.put("sky", "blue");
      node.flush();
      p(Files.readString(scratch.path(".java/.userPrefs/colours/prefs.xml")).contains("blue"));
    }
    // The library would write the preferences again on the way out.
    Runtime.getRuntime().halt(0);
  }
}
