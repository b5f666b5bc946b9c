// Generates documents, then tokenises, stems, indexes, searches and re-wraps them.
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;

public class TextIndex {
  static final int ROUNDS = 1300;
  static final String[] SYLLABLES = {"an", "ber", "co", "dis", "el", "for", "gra", "in", "lo", "ment", "or", "pre"};
  static final String[] SUFFIXES = {"ing", "ed", "ly", "s"};
  static final Set<String> STOP_WORDS = Set.of("an", "for", "in", "or");

  private final Map<String, List<Integer>> postings = new TreeMap<>();
  private final Map<String, Integer> pairCounts = new HashMap<>();

  static String word(Random random) {
    StringBuilder word = new StringBuilder();
    for (int count = 1 + random.nextInt(3); count > 0; count--) {
      word.append(SYLLABLES[random.nextInt(SYLLABLES.length)]);
    }
    if (random.nextInt(3) == 0) word.append(SUFFIXES[random.nextInt(SUFFIXES.length)]);
    return word.toString();
  }

  static String document(Random random) {
    StringBuilder text = new StringBuilder();
    for (int sentence = 0; sentence < 10; sentence++) {
      String first = word(random);
      text.append(Character.toUpperCase(first.charAt(0))).append(first.substring(1));
      for (int count = 4 + random.nextInt(10); count > 0; count--) {
        text.append(random.nextInt(8) == 0 ? ", " : " ").append(word(random));
      }
      text.append(". ");
    }
    return text.toString().trim();
  }

  static List<String> tokenise(String text) {
    List<String> tokens = new ArrayList<>();
    int start = 0;
    for (int end = 0; end <= text.length(); end++) {
      if (end < text.length() && Character.isLetter(text.charAt(end))) continue;
      if (end > start) tokens.add(text.substring(start, end).toLowerCase(Locale.ROOT));
      start = end + 1;
    }
    return tokens;
  }

  static String stem(String word) {
    for (String suffix : SUFFIXES) {
      if (word.endsWith(suffix)) return word.substring(0, word.length() - suffix.length());
    }
    return word;
  }

  static String wrap(String text, int width) {
    List<String> lines = new ArrayList<>();
    String line = "";
    for (String word : text.split(" ")) {
      if (line.length() + word.length() >= width) {
        lines.add(line);
        line = "";
      }
      line = line.isEmpty() ? word : line + " " + word;
    }
    lines.add(line);
    return String.join("\n", lines);
  }

  void add(int id, String text) {
    String previous = "";
    for (String token : tokenise(text)) {
      if (STOP_WORDS.contains(token)) continue;
      String term = stem(token);
      postings.computeIfAbsent(term, key -> new ArrayList<>()).add(id);
      pairCounts.merge(previous + "_" + term, 1, Integer::sum);
      previous = term;
    }
  }

  public static void main(String[] args) {
    Random random = new Random(2);
    TextIndex index = new TextIndex();
    long checksum = 0;
    for (int id = 0; id < ROUNDS; id++) {
      String text = document(random);
      index.add(id, text);
      String query = stem(word(random));
      checksum = checksum * 31 + index.postings.getOrDefault(query, List.of()).size() + text.indexOf(query);
      checksum += wrap(text, 60).replace(query, "*" + query + "*").hashCode();
    }
    System.out.println(index.postings.size() + " terms, " + index.pairCounts.size() + " pairs, checksum " + checksum);
  }
}
