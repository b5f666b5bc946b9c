// Edit distance and the knapsack problem by dynamic programming.
public class DynamicTables {
    static final int ROUNDS = 45;

    static int distance(String s, String t) {
        int[][] d = new int[s.length() + 1][t.length() + 1];
        for (int i = 0; i <= s.length(); i++) d[i][0] = i;
        for (int j = 0; j <= t.length(); j++) d[0][j] = j;
        for (int i = 1; i <= s.length(); i++) {
            for (int j = 1; j <= t.length(); j++) {
                int cost = s.charAt(i - 1) == t.charAt(j - 1) ? 0 : 1;
                d[i][j] = Math.min(d[i - 1][j - 1] + cost, Math.min(d[i - 1][j], d[i][j - 1]) + 1);
            }
        }
        return d[s.length()][t.length()];
    }

    static int knapsack(int items, int capacity) {
        int[] best = new int[capacity + 1];
        for (int item = 1; item <= items; item++) {
            int weight = item * 7 % 43 + 1, value = item * 11 % 59;
            for (int w = capacity; w >= weight; w--) {
                if (best[w - weight] + value > best[w]) best[w] = best[w - weight] + value;
            }
        }
        return best[capacity];
    }

    public static void main(String[] args) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 200; i++) text.append("ACGT".charAt(i * i / 7 % 4));
        long total = 0;
        for (int round = 0; round < ROUNDS; round++) {
            total += distance(text.substring(0, 100), text.substring(round % 100, round % 100 + 100));
            total += knapsack(150, 1000 + round);
        }
        System.out.println(total);
    }
}
