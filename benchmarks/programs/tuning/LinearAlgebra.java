// Multiplies matrices, solves linear systems and relaxes a heat equation, on arrays of doubles.
import java.util.Random;

public class LinearAlgebra {
  static final int ROUNDS = 120;
  static final int SIZE = 64;

  static class Matrix {
    private final double[][] cells;

    Matrix(int size) { cells = new double[size][size]; }

    static Matrix random(int size, Random random) {
      Matrix result = new Matrix(size);
      for (double[] row : result.cells) {
        for (int j = 0; j < size; j++) row[j] = random.nextDouble() - 0.5;
      }
      return result;
    }

    int size() { return cells.length; }

    double get(int row, int column) { return cells[row][column]; }

    Matrix times(Matrix other) {
      Matrix result = new Matrix(size());
      for (int i = 0; i < size(); i++) {
        for (int j = 0; j < size(); j++) {
          double sum = 0;
          for (int k = 0; k < cells.length; k++) sum += cells[i][k] * other.get(k, j);
          result.cells[i][j] = sum;
        }
      }
      return result;
    }

    /** Gaussian elimination with partial pivoting. */
    double[] solve(double[] constants) {
      int n = size();
      double[][] rows = new double[n][n + 1];
      for (int i = 0; i < n; i++) {
        System.arraycopy(cells[i], 0, rows[i], 0, n);
        rows[i][n] = constants[i];
      }
      for (int column = 0; column < n; column++) {
        int pivot = column;
        for (int i = column + 1; i < n; i++) {
          if (Math.abs(rows[i][column]) > Math.abs(rows[pivot][column])) pivot = i;
        }
        double[] top = rows[pivot];
        rows[pivot] = rows[column];
        rows[column] = top;
        for (int i = column + 1; i < n; i++) {
          double factor = rows[i][column] / top[column];
          for (int j = column; j <= n; j++) rows[i][j] -= factor * top[j];
        }
      }
      double[] solution = new double[n];
      for (int i = n - 1; i >= 0; i--) {
        double rest = rows[i][n];
        for (int j = i + 1; j < n; j++) rest -= rows[i][j] * solution[j];
        solution[i] = rest / rows[i][i];
      }
      return solution;
    }

    void relax(int sweeps) {
      for (int sweep = 0; sweep < sweeps; sweep++) {
        for (int i = 1; i < cells.length - 1; i++) {
          for (int j = 1; j < cells.length - 1; j++) {
            cells[i][j] = 0.25 * (cells[i - 1][j] + cells[i + 1][j] + cells[i][j - 1] + cells[i][j + 1]);
          }
        }
      }
    }
  }

  static double norm(double[] vector) {
    double sum = 0;
    for (double value : vector) sum += value * value;
    return Math.sqrt(sum);
  }

  public static void main(String[] args) {
    Random random = new Random(4);
    long checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
      Matrix a = Matrix.random(SIZE, random);
      Matrix product = a.times(Matrix.random(SIZE, random));
      double[] solution = product.solve(a.cells[0]);
      product.relax(40);
      checksum = checksum * 31 + Double.doubleToLongBits(norm(solution) + product.get(SIZE / 2, SIZE / 2));
    }
    System.out.println("checksum " + checksum);
  }
}
