// Monte Carlo estimates of a sphere's volume and of an option's price.
public class RandomTrials {
    static final int TRIALS = 65000;
    private long state = 88172645463325252L;

    double uniform() {
        state ^= state << 13;
        state ^= state >>> 7;
        state ^= state << 17;
        return (state >>> 11) * 0x1.0p-53;
    }

    double sphere(int points) {
        int inside = 0;
        for (int i = 0; i < points; i++) {
            double x = uniform(), y = uniform(), z = uniform();
            if (x * x + y * y + z * z < 1.0) inside++;
        }
        return 8.0 * inside / points;
    }

    double option(int paths, double strike) {
        double payoff = 0;
        for (int left = paths; left > 0; left--) {
            double price = 100;
            for (int day = 0; day < 30; day++) price *= 1 + (uniform() - 0.5) * 0.04;
            if (price > strike) payoff += price - strike;
        }
        return payoff / paths;
    }

    public static void main(String[] args) {
        RandomTrials trials = new RandomTrials();
        double result = trials.sphere(TRIALS * 10) + trials.option(TRIALS, 101);
        System.out.println((long) (result * 1e6));
    }
}
