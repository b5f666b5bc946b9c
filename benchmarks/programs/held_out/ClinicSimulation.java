// A discrete-event simulation of a clinic, with callbacks, listeners, enums and queues.
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.function.Consumer;

public class ClinicSimulation {
  static final int ROUNDS = 250000;

  enum Stage {
    RECEPTION(2, 8), TRIAGE(3, 14), IMAGING(2, 30), TREATMENT(6, 30);

    final int staff;
    final int minutes;

    Stage(int staff, int minutes) {
      this.staff = staff;
      this.minutes = minutes;
    }
  }

  record Event(long time, long sequence, Runnable action) implements Comparable<Event> {
    @Override public int compareTo(Event other) {
      return time != other.time ? Long.compare(time, other.time) : Long.compare(sequence, other.sequence);
    }
  }

  record Patient(long arrival, boolean injured) {}

  class Station {
    private final Stage stage;
    private final Queue<Patient> waiting = new ArrayDeque<>();
    private int busy;

    Station(Stage stage) { this.stage = stage; }

    void admit(Patient patient) {
      waiting.add(patient);
      serveNext();
    }

    private void serveNext() {
      if (busy == stage.staff || waiting.isEmpty()) return;
      Patient patient = waiting.remove();
      busy++;
      after(1 + random.nextInt(stage.minutes), () -> {
        busy--;
        route(patient, stage);
        serveNext();
      });
    }
  }

  private final Random random = new Random(12);
  private final Queue<Event> agenda = new PriorityQueue<>();
  private final Map<Stage, Station> stations = new EnumMap<>(Stage.class);
  private final List<Consumer<Patient>> dischargeListeners = new ArrayList<>();
  private long now;
  private long scheduled;

  void after(int minutes, Runnable action) {
    agenda.add(new Event(now + minutes, scheduled++, action));
  }

  void route(Patient patient, Stage finished) {
    switch (finished) {
      case RECEPTION -> stations.get(Stage.TRIAGE).admit(patient);
      case TRIAGE -> stations.get(patient.injured() ? Stage.IMAGING : Stage.TREATMENT).admit(patient);
      case IMAGING -> stations.get(Stage.TREATMENT).admit(patient);
      case TREATMENT -> dischargeListeners.forEach(listener -> listener.accept(patient));
    }
  }

  void arrive(int remaining) {
    stations.get(Stage.RECEPTION).admit(new Patient(now, random.nextInt(3) == 0));
    if (remaining > 1) after(random.nextInt(7), () -> arrive(remaining - 1));
  }

  void run(int patients) {
    for (Stage stage : Stage.values()) stations.put(stage, new Station(stage));
    arrive(patients);
    for (Event event = agenda.poll(); event != null; event = agenda.poll()) {
      now = event.time();
      event.action().run();
    }
  }

  public static void main(String[] args) {
    ClinicSimulation clinic = new ClinicSimulation();
    LongSummaryStatistics stays = new LongSummaryStatistics();
    int[] dischargesByHour = new int[24];
    clinic.dischargeListeners.add(patient -> stays.accept(clinic.now - patient.arrival()));
    clinic.dischargeListeners.add(patient -> dischargesByHour[(int) (clinic.now / 60 % 24)]++);
    clinic.run(ROUNDS);
    System.out.println(stays.getSum() + " minutes, longest " + stays.getMax() + ", at noon " + dischargesByHour[12]);
  }
}
