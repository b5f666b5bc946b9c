// A flat matrix product followed by Gaussian elimination on rows.
public class DenseMatrices {
    static final int ROUNDS = 40;

    static double[][] multiply(double[] a, double[] b, int n) {
        double[][] c = new double[n][n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                double sum = 0;
                for (int k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];
                c[i][j] = sum;
            }
        }
        return c;
    }

    static void eliminate(double[][] m) {
        for (int p = 0; p < m.length; p++) {
            for (int r = p + 1; r < m.length; r++) {
                double factor = m[r][p] / m[p][p];
                for (int c = p; c < m[r].length; c++) m[r][c] -= factor * m[p][c];
            }
        }
    }

    public static void main(String[] args) {
        int n = 80;
        double trace = 0;
        for (int round = 0; round < ROUNDS; round++) {
            double[] a = new double[n * n];
            for (int i = 0; i < a.length; i++) a[i] = (i + round) % 13 / 13.0;
            for (int i = 0; i < n; i++) a[i * n + i] += n;
            double[][] square = multiply(a, a, n);
            eliminate(square);
            for (int i = n - 1; i >= 0; i--) trace += square[i][i];
        }
        System.out.println((long) trace);
    }
}
