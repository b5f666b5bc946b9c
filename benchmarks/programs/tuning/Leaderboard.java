// Ranks players with library sorts, chained comparators, sorted collections and a merge sort of its own.
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;

public class Leaderboard {
  static final int ROUNDS = 32;

  static class Player implements Comparable<Player> {
    private final String name;
    private final int club;
    private int rating = 1500;
    private int wins;

    Player(String name, int club) {
      this.name = name;
      this.club = club;
    }

    String getName() { return name; }

    int getClub() { return club; }

    int getRating() { return rating; }

    int getWins() { return wins; }

    void beat(Player loser) {
      int stake = Math.max(1, 16 + (loser.rating - rating) / 25);
      rating += stake;
      loser.rating -= stake;
      wins++;
    }

    @Override public int compareTo(Player other) {
      return rating != other.rating ? Integer.compare(other.rating, rating) : name.compareTo(other.name);
    }
  }

  static final Comparator<Player> BY_CLUB = Comparator.comparingInt(Player::getClub)
      .thenComparing(Comparator.comparingInt(Player::getWins).reversed())
      .thenComparing(Player::getName);

  static <T extends Comparable<T>> List<T> mergeSort(List<T> items) {
    if (items.size() < 2) return items;
    List<T> left = mergeSort(new ArrayList<>(items.subList(0, items.size() / 2)));
    List<T> right = mergeSort(new ArrayList<>(items.subList(items.size() / 2, items.size())));
    List<T> merged = new ArrayList<>(items.size());
    int i = 0;
    int j = 0;
    while (i < left.size() && j < right.size()) {
      merged.add(left.get(i).compareTo(right.get(j)) <= 0 ? left.get(i++) : right.get(j++));
    }
    merged.addAll(left.subList(i, left.size()));
    merged.addAll(right.subList(j, right.size()));
    return merged;
  }

  static int upperQuartile(List<Player> players) {
    int[] ratings = new int[players.size()];
    for (int i = 0; i < ratings.length; i++) ratings[i] = players.get(i).getRating();
    Arrays.sort(ratings);
    return ratings[ratings.length * 3 / 4];
  }

  public static void main(String[] args) {
    Random random = new Random(9);
    List<Player> players = new ArrayList<>();
    for (int i = 0; i < 3000; i++) players.add(new Player("player" + i, random.nextInt(40)));
    NavigableSet<Player> standings = new TreeSet<>(players);
    long checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
      Collections.shuffle(players, random);
      for (int i = 0; i < players.size(); i += 2) {
        List<Player> pair = players.subList(i, i + 2);
        for (Player player : pair) standings.remove(player);
        pair.get(0).beat(pair.get(1));
        standings.addAll(pair);
      }
      List<Player> ranked = mergeSort(players);
      checksum = checksum * 31 + Collections.binarySearch(ranked, players.get(0)) + upperQuartile(players);
      players.sort(BY_CLUB);
      checksum = checksum * 31 + players.get(0).getName().hashCode() + standings.first().getRating();
    }
    System.out.println("checksum " + checksum);
  }
}
