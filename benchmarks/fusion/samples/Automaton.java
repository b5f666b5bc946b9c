// A life-like cellular automaton on a wrapping grid.
public class Automaton {
    private static final int GENERATIONS = 470;
    private final int rows = 48, cols = 64;
    private boolean[][] cells = new boolean[rows][cols];

    private int neighbours(int row, int col) {
        int count = 0;
        for (int r = row - 1; r <= row + 1; r++) {
            for (int c = col - 1; c <= col + 1; c++) {
                if (cells[(r + rows) % rows][(c + cols) % cols]) count++;
            }
        }
        return cells[row][col] ? count - 1 : count;
    }

    private int step() {
        boolean[][] next = new boolean[rows][cols];
        int alive = 0;
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < cols; c++) {
                int n = neighbours(r, c);
                next[r][c] = n == 3 || (cells[r][c] ? n == 2 : n == 6);
                if (next[r][c]) alive++;
            }
        }
        cells = next;
        return alive;
    }

    public static void main(String[] args) {
        Automaton world = new Automaton();
        for (int i = 0; i < 1500; i++) world.cells[i * i / 7 % world.rows][i * i / 13 % world.cols] = true;
        long hash = 0;
        for (int g = 0; g < GENERATIONS; g++) hash = hash * 33 + world.step();
        System.out.println(hash);
    }
}
