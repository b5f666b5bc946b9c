// Writes nested maps and lists as JSON, parses the text back and compares the two.
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

public class JsonRoundTrip {
  static final int ROUNDS = 4100;
  static final String[] WORDS = {"id", "title", "say \"hi\"", "naïve", "C:\\temp", "owner", "tags", "created_at"};

  static Object generate(Random random, int depth) {
    switch (depth == 0 ? random.nextInt(4) : 3 + random.nextInt(3)) {
      case 0: return random.nextInt(2000000) - 1000;
      case 1: return random.nextBoolean();
      case 2: return null;
      case 3: return WORDS[random.nextInt(WORDS.length)] + " " + random.nextInt(100);
      case 4:
        List<Object> list = new ArrayList<>();
        for (int count = 2 + random.nextInt(5); count > 0; count--) list.add(generate(random, depth - 1));
        return list;
      default:
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = random.nextInt(5); i < WORDS.length; i++) map.put(WORDS[i], generate(random, depth - 1));
        return map;
    }
  }

  static void write(Object value, StringBuilder out) {
    String separator = "";
    if (value instanceof Map<?, ?> map) {
      out.append('{');
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        write(entry.getKey(), out.append(separator));
        write(entry.getValue(), out.append(':'));
        separator = ",";
      }
      out.append('}');
    } else if (value instanceof List<?> list) {
      out.append('[');
      for (Object item : list) {
        write(item, out.append(separator));
        separator = ",";
      }
      out.append(']');
    } else if (value instanceof String text) {
      out.append('"').append(text.replace("\\", "\\\\").replace("\"", "\\\"")).append('"');
    } else {
      out.append(value);
    }
  }

  static class Reader {
    private final String text;
    private int position;

    Reader(String text) { this.text = text; }

    private boolean accept(String token) {
      if (!text.startsWith(token, position)) return false;
      position += token.length();
      return true;
    }

    Object value() {
      return switch (text.charAt(position)) {
        case '{' -> object();
        case '[' -> array();
        case '"' -> string();
        default -> literal();
      };
    }

    private Map<String, Object> object() {
      Map<String, Object> map = new LinkedHashMap<>();
      for (position++; !accept("}"); accept(",")) {
        String key = string();
        accept(":");
        map.put(key, value());
      }
      return map;
    }

    private List<Object> array() {
      List<Object> list = new ArrayList<>();
      for (position++; !accept("]"); accept(",")) list.add(value());
      return list;
    }

    private String string() {
      StringBuilder result = new StringBuilder();
      position++;
      for (char c = text.charAt(position++); c != '"'; c = text.charAt(position++)) {
        result.append(c == '\\' ? text.charAt(position++) : c);
      }
      return result.toString();
    }

    private Object literal() {
      if (accept("null")) return null;
      if (accept("true")) return true;
      if (accept("false")) return false;
      int start = position++;
      while (position < text.length() && Character.isDigit(text.charAt(position))) position++;
      return Integer.valueOf(text.substring(start, position));
    }
  }

  public static void main(String[] args) {
    Random random = new Random(10);
    long checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
      Object document = generate(random, 3);
      StringBuilder text = new StringBuilder();
      write(document, text);
      Object copy = new Reader(text.toString()).value();
      if (!document.equals(copy)) throw new AssertionError(text);
      checksum = checksum * 31 + copy.hashCode() + text.length();
    }
    System.out.println("checksum " + checksum);
  }
}
