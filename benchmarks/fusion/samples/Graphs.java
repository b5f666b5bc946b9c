// Breadth-first search and union-find on a graph held in int arrays.
public class Graphs {
    static final int ROUNDS = 90;
    static int n = 10000, edges;
    static int[] head = new int[n], parent = new int[n];
    static int[] next = new int[3 * n + 1], target = new int[3 * n + 1];

    static int find(int v) {
        while (parent[v] != v) {
            parent[v] = parent[parent[v]];
            v = parent[v];
        }
        return v;
    }

    static int search(int source) {
        int[] depth = new int[n], queue = new int[n];
        int front = 0, back = 0, sum = 0;
        queue[back++] = source;
        depth[source] = 1;
        while (front < back) {
            int u = queue[front++];
            sum += depth[u];
            for (int e = head[u]; e != 0; e = next[e]) {
                int v = target[e];
                if (depth[v] == 0) {
                    depth[v] = depth[u] + 1;
                    queue[back++] = v;
                }
            }
        }
        return sum;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3 * n; i++) {
            target[++edges] = (i * 7919 + i / 11) % n;
            next[edges] = head[i % n];
            head[i % n] = edges;
        }
        long total = 0;
        for (int round = 0; round < ROUNDS; round++) {
            total += search(round);
            for (int v = 0; v < n; v++) parent[v] = v;
            for (int e = 1; e < 2 * n; e++) {
                int a = find((e + round) % n), b = find(target[e]);
                if (a != b) parent[a] = b;
                else total++;
            }
        }
        System.out.println(total);
    }
}
