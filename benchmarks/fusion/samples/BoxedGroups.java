// Groups, filters and sorts boxed values in the standard collections.
import java.util.*;

public class BoxedGroups {
    static final int ROUNDS = 58;

    static Map<Integer, List<Integer>> group(List<Integer> values) {
        Map<Integer, List<Integer>> groups = new HashMap<>();
        for (Integer value : values) {
            groups.computeIfAbsent(value % 61, key -> new ArrayList<>()).add(value);
        }
        return groups;
    }

    static void prune(List<Integer> values) {
        Iterator<Integer> it = values.iterator();
        while (it.hasNext()) {
            if (it.next() % 3 == 0) it.remove();
        }
    }

    public static void main(String[] args) {
        long hash = 0;
        for (int round = 0; round < ROUNDS; round++) {
            List<Integer> values = new LinkedList<>();
            for (int i = 0; i < 3000; i++) values.add((i * 7919 + round) % 10007);
            prune(values);
            Set<Integer> medians = new TreeSet<>();
            for (Map.Entry<Integer, List<Integer>> entry : group(values).entrySet()) {
                List<Integer> members = entry.getValue();
                Collections.sort(members);
                medians.add(members.get(members.size() / 2) + entry.getKey());
            }
            for (int median : medians) hash = hash * 31 + median;
        }
        System.out.println(hash);
    }
}
