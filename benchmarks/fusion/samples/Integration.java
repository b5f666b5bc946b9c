// Simpson's rule and a Runge-Kutta solver.
import java.util.function.DoubleUnaryOperator;

public class Integration {
    static final int STEPS = 610000;

    static double simpson(DoubleUnaryOperator f, double a, double b, int n) {
        double h = (b - a) / n;
        double sum = f.applyAsDouble(a) + f.applyAsDouble(b);
        for (int i = 1; i < n; i++) {
            sum += (i % 2 == 0 ? 2 : 4) * f.applyAsDouble(a + i * h);
        }
        return sum * h / 3;
    }

    static double slope(double t, double y) {
        return y * (1 - y / 10) - 0.1 * t;
    }

    static double solve(double y, double end, double h) {
        for (double t = 0; t < end; t += h) {
            double k1 = slope(t, y);
            double k2 = slope(t + h / 2, y + h * k1 / 2);
            double k3 = slope(t + h / 2, y + h * k2 / 2);
            double k4 = slope(t + h, y + h * k3);
            y += h * (k1 + 2 * k2 + 2 * k3 + k4) / 6;
        }
        return y;
    }

    public static void main(String[] args) {
        double total = simpson(x -> 4 / (1 + x * x), 0, 1, STEPS);
        total += simpson(x -> ((3 * x - 2) * x + 5) * x - 1, -1, 2, STEPS);
        total += solve(1, 5, 5.0 / STEPS);
        System.out.println(Math.round(total * 1e6));
    }
}
