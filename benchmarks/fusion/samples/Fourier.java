// An in-place radix-2 Fourier transform of synthetic signals.
public class Fourier {
    static final int FRAMES = 460;

    static void transform(double[] re, double[] im) {
        int n = re.length;
        for (int i = 1, j = 0; i < n; i++) {
            int bit = n >> 1;
            for (; (j & bit) != 0; bit >>= 1) j ^= bit;
            j ^= bit;
            if (i < j) {
                double t = re[i]; re[i] = re[j]; re[j] = t;
                t = im[i]; im[i] = im[j]; im[j] = t;
            }
        }
        for (int half = 1; half < n; half *= 2) {
            double cos = StrictMath.cos(Math.PI / half), sin = -StrictMath.sin(Math.PI / half);
            for (int start = 0; start < n; start += 2 * half) {
                double wr = 1, wi = 0;
                for (int a = start; a < start + half; a++) {
                    int b = a + half;
                    double tr = re[b] * wr - im[b] * wi;
                    double ti = re[b] * wi + im[b] * wr;
                    re[b] = re[a] - tr;
                    im[b] = im[a] - ti;
                    re[a] += tr;
                    im[a] += ti;
                    double next = wr * cos - wi * sin;
                    wi = wr * sin + wi * cos;
                    wr = next;
                }
            }
        }
    }

    public static void main(String[] args) {
        double sum = 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            double[] re = new double[2048], im = new double[2048];
            for (int i = 0; i < re.length; i++) re[i] = (i * (frame + 3)) % 17 - 8;
            transform(re, im);
            for (int i = 0; i < 1024; i++) sum += Math.sqrt(re[i] * re[i] + im[i] * im[i]);
        }
        System.out.println((long) sum);
    }
}
