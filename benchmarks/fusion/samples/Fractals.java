// Escape times of a Julia set and of the burning ship fractal.
public class Fractals {
    static final int ROWS = 820;

    static int julia(double re, double im, int limit) {
        int count = 0;
        while (count < limit && re * re + im * im <= 4.0) {
            double next = re * re - im * im - 0.8;
            im = 2.0 * re * im + 0.156;
            re = next;
            count++;
        }
        return count;
    }

    static int ship(double cx, double cy, int limit) {
        double x = 0, y = 0;
        for (int i = 0; i < limit; i++) {
            double xx = x * x, yy = y * y;
            if (xx + yy > 4) return i;
            y = Math.abs(2 * x * y) + cy;
            x = xx - yy + cx;
        }
        return limit;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int row = 0; row < ROWS; row++) {
            double y = 2.0 * row / ROWS - 1.0;
            for (int col = 0; col < 300; col++) {
                double x = col / 100.0 - 1.5;
                total += julia(x, y, 150) + ship(x, y, 100);
            }
        }
        System.out.println(total);
    }
}
