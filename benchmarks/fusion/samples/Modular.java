// Sieves primes, then sums modular inverses and common divisors.
public class Modular {
    static final int LIMIT = 5200000;
    static final long MOD = 1_000_000_007L;

    static long power(long base, long exponent) {
        long result = 1;
        while (exponent > 0) {
            if ((exponent & 1) == 1) result = result * base % MOD;
            base = base * base % MOD;
            exponent >>= 1;
        }
        return result;
    }

    static long gcd(long a, long b) {
        while (b != 0) {
            long rest = a % b;
            a = b;
            b = rest;
        }
        return a;
    }

    public static void main(String[] args) {
        boolean[] composite = new boolean[LIMIT + 1];
        for (int i = 2; i * i <= LIMIT; i++) {
            if (composite[i]) continue;
            for (int j = i * i; j <= LIMIT; j += i) composite[j] = true;
        }
        long sum = 0;
        for (int p = 2; p <= LIMIT; p++) {
            if (!composite[p]) sum = (sum + power(p, MOD - 2) + gcd(sum, p - 1)) % MOD;
        }
        System.out.println(sum);
    }
}
