// A growing long-to-int hash map with linear probing.
public class ProbingMap {
    private static final int OPERATIONS = 1500000;
    private long[] keys = new long[16];
    private int[] values = new int[16];
    private int size;

    private int slot(long key) {
        int mask = keys.length - 1;
        int i = (int) (key * 0x9e3779b97f4a7c15L >>> 40) & mask;
        while (keys[i] != 0 && keys[i] != key) i = (i + 1) & mask;
        return i;
    }

    void add(long key, int amount) {
        int i = slot(key);
        values[i] += amount;
        if (keys[i] == 0) {
            keys[i] = key;
            if (++size * 4 > keys.length * 3) grow();
        }
    }

    private void grow() {
        long[] oldKeys = keys;
        int[] oldValues = values;
        keys = new long[oldKeys.length * 2];
        values = new int[keys.length];
        size = 0;
        for (int i = oldKeys.length; i-- > 0; ) {
            if (oldKeys[i] != 0) add(oldKeys[i], oldValues[i]);
        }
    }

    public static void main(String[] args) {
        ProbingMap map = new ProbingMap();
        long sum = 0;
        for (int i = 1; i <= OPERATIONS; i++) {
            map.add((long) i * i % 90001 + 1, i & 15);
            sum += map.values[map.slot(i % 70001 + 1)];
        }
        System.out.println(sum + map.size);
    }
}
