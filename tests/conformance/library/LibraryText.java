// Formatting, regular expressions, charsets, java.time, big numbers, StrictMath and digests.
import static support.Printing.*;

import java.math.*;
import java.nio.charset.*;
import java.security.*;
import java.time.*;
import java.time.format.*;
import java.util.*;
import java.util.regex.*;

public class LibraryText {
  public static void main(String[] args) throws Exception {
    p(String.format(Locale.ROOT, "%5d|%-6s|%08.3f|%x|%,d|%e|%b|%c|%%", 42, "ab", Math.PI, -1L, 1234567, 12345.678, null,
        'z'));
    t("bad format", () -> String.format("%d", "x"));
    p(1.0 / 3, 100f / 3, 1e7, 1e-4, Double.parseDouble("0x1.8p1"), Long.toString(Long.MIN_VALUE, 36),
        Integer.toUnsignedString(-1));
    Matcher matcher = Pattern.compile("(?<key>\\w+)=(\\d+)(?!px)\\b").matcher("a=1, bb=22px, ccc=333");
    while (matcher.find()) p(matcher.group("key"), matcher.group(2), matcher.start());
    p("aabbbc".replaceAll("(.)\\1+", "<$1>"));
    t("bad pattern", () -> Pattern.compile("(a"));
    for (String name : List.of("UTF-8", "UTF-16", "UTF-16LE", "ISO-8859-1", "US-ASCII", "windows-1252")) {
      byte[] bytes = "a\u00e9\u20ac\ud83d\ude00".getBytes(Charset.forName(name));
      p(name, HexFormat.of().formatHex(bytes), new String(bytes, name).codePoints().toArray());
    }
    LocalDate leap = LocalDate.of(2024, 2, 29);
    p(leap.plusYears(1), leap.getDayOfWeek(), Period.between(LocalDate.EPOCH, leap), Duration.ofSeconds(98765),
        Instant.ofEpochMilli(1234567890123L));
    p(ZonedDateTime.of(2021, 3, 28, 1, 30, 0, 0, ZoneId.of("Europe/Berlin")).plusHours(1),
        leap.format(DateTimeFormatter.BASIC_ISO_DATE));
    BigInteger prime = BigInteger.TWO.pow(127).subtract(BigInteger.ONE);
    p(prime, prime.sqrt(), BigInteger.TEN.modPow(BigInteger.valueOf(65537), prime), BigInteger.TEN.modInverse(prime),
        BigDecimal.ONE.divide(BigDecimal.valueOf(7), MathContext.DECIMAL128));
    for (double x : new double[] {0.1, 0.75, 2.5, 100, -1e10}) {
      for (double y : new double[] {StrictMath.sin(x), StrictMath.cos(x), StrictMath.tan(x), StrictMath.log(x),
          StrictMath.exp(x), StrictMath.pow(x, 1.7), StrictMath.sqrt(x),
          StrictMath.atan(x)}) System.out.print(Long.toHexString(Double.doubleToLongBits(y)) + " ");
      p(x);
    }
    for (String name : List.of("MD5", "SHA-1", "SHA-256"))
        p(name, Base64.getEncoder().encodeToString(MessageDigest.getInstance(name)
        .digest("conformance".getBytes("UTF-8"))));
    p(new Random(42).ints(5, 0, 1000).toArray());
  }
}
