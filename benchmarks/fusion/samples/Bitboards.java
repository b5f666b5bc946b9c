// Counts queen placements and knight paths by backtracking over bit masks.
public class Bitboards {
    static final int ROUNDS = 7;
    static long visited, paths;

    static int queens(int all, int columns, int left, int right) {
        if (columns == all) return 1;
        int count = 0;
        for (int free = all & ~(columns | left | right); free != 0; free &= free - 1) {
            int bit = free & -free;
            count += queens(all, columns | bit, (left | bit) << 1, (right | bit) >> 1);
        }
        return count;
    }

    static long jumps(long square) {
        long one = (square >>> 1 & 0x7f7f7f7f7f7f7f7fL) | (square << 1 & 0xfefefefefefefefeL);
        long two = (square >>> 2 & 0x3f3f3f3f3f3f3f3fL) | (square << 2 & 0xfcfcfcfcfcfcfcfcL);
        return one << 16 | one >>> 16 | two << 8 | two >>> 8;
    }

    static void walk(long square, int depth) {
        long moves = jumps(square) & ~visited;
        if (depth == 0) {
            paths += Long.bitCount(moves);
            return;
        }
        visited |= square;
        while (moves != 0) {
            long move = moves & -moves;
            moves ^= move;
            walk(move, depth - 1);
        }
        visited &= ~square;
    }

    public static void main(String[] args) {
        for (int round = 0; round < ROUNDS; round++) {
            paths += queens((1 << 11) - 1, 0, 0, 0);
            walk(1L << round, 8);
        }
        System.out.println(paths);
    }
}
