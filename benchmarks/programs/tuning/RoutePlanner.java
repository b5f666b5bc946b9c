// Finds shortest routes in a road network of linked objects, with a priority queue and hash maps.
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;

public class RoutePlanner {
  static final int ROUNDS = 390;
  static final int SIDE = 50;

  static class Town {
    private final int id;
    private final List<Road> roads = new ArrayList<>();

    Town(int id) { this.id = id; }

    List<Road> getRoads() { return roads; }

    void connect(Town other, int minutes) {
      roads.add(new Road(other, minutes));
      other.roads.add(new Road(this, minutes));
    }

    @Override public int hashCode() { return id; }

    @Override public boolean equals(Object other) { return other instanceof Town town && town.id == id; }
  }

  record Road(Town destination, int minutes) {}

  record Arrival(Town town, int minutes) implements Comparable<Arrival> {
    @Override public int compareTo(Arrival other) { return Integer.compare(minutes, other.minutes); }
  }

  static List<Town> buildNetwork(Random random) {
    List<Town> towns = new ArrayList<>();
    for (int id = 0; id < SIDE * SIDE; id++) {
      Town town = new Town(id);
      if (id % SIDE > 0) town.connect(towns.get(id - 1), 5 + random.nextInt(40));
      if (id >= SIDE) town.connect(towns.get(id - SIDE), 5 + random.nextInt(40));
      if (id > 0 && random.nextInt(40) == 0) town.connect(towns.get(random.nextInt(id)), 120);
      towns.add(town);
    }
    return towns;
  }

  static Deque<Town> fastestRoute(Town origin, Town goal) {
    Map<Town, Integer> best = new HashMap<>();
    Map<Town, Town> previous = new HashMap<>();
    PriorityQueue<Arrival> queue = new PriorityQueue<>();
    best.put(origin, 0);
    queue.add(new Arrival(origin, 0));
    while (!queue.isEmpty()) {
      Arrival arrival = queue.poll();
      if (arrival.town().equals(goal)) break;
      if (arrival.minutes() > best.get(arrival.town())) continue;
      for (Road road : arrival.town().getRoads()) {
        int minutes = arrival.minutes() + road.minutes();
        if (minutes < best.getOrDefault(road.destination(), Integer.MAX_VALUE)) {
          best.put(road.destination(), minutes);
          previous.put(road.destination(), arrival.town());
          queue.add(new Arrival(road.destination(), minutes));
        }
      }
    }
    Deque<Town> route = new ArrayDeque<>();
    for (Town town = goal; town != null; town = previous.get(town)) route.addFirst(town);
    return route;
  }

  static int townsWithin(Town origin, int hops) {
    Set<Town> seen = new HashSet<>(Set.of(origin));
    List<Town> frontier = List.of(origin);
    for (int hop = 0; hop < hops; hop++) {
      List<Town> next = new ArrayList<>();
      for (Town town : frontier) {
        for (Road road : town.getRoads()) {
          if (seen.add(road.destination())) next.add(road.destination());
        }
      }
      frontier = next;
    }
    return seen.size();
  }

  public static void main(String[] args) {
    Random random = new Random(1);
    List<Town> towns = buildNetwork(random);
    long checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
      Town origin = towns.get(random.nextInt(towns.size()));
      for (Town stop : fastestRoute(origin, towns.get(random.nextInt(towns.size())))) {
        checksum = checksum * 31 + stop.id;
      }
      checksum += townsWithin(origin, 8);
    }
    System.out.println("checksum " + checksum);
  }
}
