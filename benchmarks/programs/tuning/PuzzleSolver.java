// Recursive search over ints and bit sets: sudoku, queens and a game tree with alpha-beta pruning.
public class PuzzleSolver {
  static final int ROUNDS = 8;

  static class Sudoku {
    private final int[] cells = new int[81];
    private final int[] rows = new int[9];
    private final int[] columns = new int[9];
    private final int[] boxes = new int[9];
    int guesses;

    /** Starts from one digit in each row. */
    Sudoku(int shift) {
      for (int row = 0; row < 9; row++) toggle(row * 9 + (row * 4 + shift) % 9, 1 + row);
    }

    private static int box(int cell) { return cell / 27 * 3 + cell % 9 / 3; }

    private int candidates(int cell) { return ~(rows[cell / 9] | columns[cell % 9] | boxes[box(cell)]) & 0x3fe; }

    private void toggle(int cell, int digit) {
      cells[cell] ^= digit;
      rows[cell / 9] ^= 1 << digit;
      columns[cell % 9] ^= 1 << digit;
      boxes[box(cell)] ^= 1 << digit;
    }

    int countSolutions(int limit) {
      int best = -1;
      int fewest = 10;
      for (int cell = 0; cell < cells.length; cell++) {
        if (cells[cell] != 0) continue;
        int count = Integer.bitCount(candidates(cell));
        if (count < fewest) {
          fewest = count;
          best = cell;
        }
      }
      if (best < 0) return 1;
      int found = 0;
      for (int left = candidates(best); left != 0 && found < limit; left &= left - 1) {
        int digit = Integer.numberOfTrailingZeros(left);
        guesses++;
        toggle(best, digit);
        found += countSolutions(limit - found);
        toggle(best, digit);
      }
      return found;
    }
  }

  static boolean isSafe(int[] queens, int row, int column) {
    for (int earlier = 0; earlier < row; earlier++) {
      if (queens[earlier] == column || Math.abs(queens[earlier] - column) == row - earlier) return false;
    }
    return true;
  }

  static int placeQueens(int[] queens, int row) {
    if (row == queens.length) return 1;
    int solutions = 0;
    for (int column = 0; column < queens.length; column++) {
      if (!isSafe(queens, row, column)) continue;
      queens[row] = column;
      solutions += placeQueens(queens, row + 1);
    }
    return solutions;
  }

  /** Players take one to three coins from either end of the row. The result is the mover's best lead. */
  static int coinGame(int[] coins, int from, int to, int alpha, int beta) {
    if (from == to) return 0;
    for (int move = 0; move < 6 && move / 2 < to - from && alpha < beta; move++) {
      int count = 1 + move / 2;
      boolean front = move % 2 == 0;
      int gain = 0;
      for (int i = 0; i < count; i++) gain += coins[front ? from + i : to - 1 - i];
      int reply = coinGame(coins, front ? from + count : from, front ? to : to - count, gain - beta, gain - alpha);
      alpha = Math.max(alpha, gain - reply);
    }
    return alpha;
  }

  public static void main(String[] args) {
    long checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
      Sudoku sudoku = new Sudoku(round);
      checksum = checksum * 31 + sudoku.countSolutions(400) + sudoku.guesses;
      checksum = checksum * 31 + placeQueens(new int[8 + round % 2], 0);
      int[] coins = new int[15];
      for (int i = 0; i < coins.length; i++) coins[i] = (i * i * 7 + round * 13) % 23 - 6;
      checksum = checksum * 31 + coinGame(coins, 0, coins.length, -1000, 1000);
    }
    System.out.println("checksum " + checksum);
  }
}
