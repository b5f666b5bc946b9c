// Recursion over small immutable points and fractions.
public class SmallObjects {
    static final int ROUNDS = 17;

    record Point(double x, double y) {
        Point plus(Point other) { return new Point(x + other.x, y + other.y); }
        Point minus(Point other) { return new Point(x - other.x, y - other.y); }
        Point times(double factor) { return new Point(x * factor, y * factor); }
        Point turned() { return new Point(-y, x); }
        double length() { return Math.sqrt(x * x + y * y); }
    }

    record Fraction(int top, int bottom) {
        Fraction mediant(Fraction other) { return new Fraction(top + other.top, bottom + other.bottom); }
    }

    static double curve(Point from, Point to, int depth) {
        Point span = to.minus(from);
        if (depth == 0) return span.length();
        Point middle = from.plus(span.times(0.5)).plus(span.turned().times(0.3));
        return curve(from, middle, depth - 1) + curve(middle, to, depth - 1);
    }

    static int between(Fraction low, Fraction high, int limit) {
        Fraction middle = low.mediant(high);
        if (middle.bottom > limit) return 0;
        return 1 + between(low, middle, limit) + between(middle, high, limit);
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 1; i <= ROUNDS; i++) {
            total += (long) curve(new Point(0, 0), new Point(100, i), 13);
            total += between(new Fraction(0, 1), new Fraction(1, 1), 200 + i);
        }
        System.out.println(total);
    }
}
