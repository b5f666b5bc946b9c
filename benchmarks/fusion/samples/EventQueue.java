// Simulates service desks with a binary heap of timed events.
public class EventQueue {
    static final int EVENTS = 260000;

    static class Event {
        long time;
        int desk;

        boolean before(Event other) {
            return time < other.time || (time == other.time && desk < other.desk);
        }
    }

    private final Event[] heap = new Event[256];
    private int size;

    void schedule(long time, int desk) {
        Event event = new Event();
        event.time = time;
        event.desk = desk;
        int i = size++;
        while (i > 0 && event.before(heap[(i - 1) / 2])) {
            heap[i] = heap[(i - 1) / 2];
            i = (i - 1) / 2;
        }
        heap[i] = event;
    }

    Event take() {
        Event first = heap[0], last = heap[--size];
        int i = 0;
        while (2 * i + 1 < size) {
            int child = 2 * i + 1;
            if (child + 1 < size && heap[child + 1].before(heap[child])) child++;
            if (!heap[child].before(last)) break;
            heap[i] = heap[child];
            i = child;
        }
        heap[i] = last;
        return first;
    }

    public static void main(String[] args) {
        EventQueue queue = new EventQueue();
        for (int desk = 0; desk < 200; desk++) queue.schedule(desk, desk);
        long total = 0;
        for (int served = 0; served < EVENTS; served++) {
            Event event = queue.take();
            total += event.time ^ event.desk;
            queue.schedule(event.time + 1 + total % 97, event.desk);
        }
        System.out.println(total);
    }
}
