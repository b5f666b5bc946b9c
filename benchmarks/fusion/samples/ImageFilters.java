// Blurs, sharpens and clamps a float image.
public class ImageFilters {
    static final int PASSES = 54;
    static final float[] BLUR = {.0625f, .125f, .0625f, .125f, .25f, .125f, .0625f, .125f, .0625f};
    final int width, height;
    final float[] pixels;

    ImageFilters(int width, int height) {
        this.width = width;
        this.height = height;
        pixels = new float[width * height];
    }

    ImageFilters convolve(float[] kernel) {
        ImageFilters out = new ImageFilters(width, height);
        for (int y = 1; y < height - 1; y++) {
            for (int x = 1; x < width - 1; x++) {
                float sum = 0;
                int k = 0;
                for (int dy = -1; dy <= 1; dy++) {
                    for (int dx = -1; dx <= 1; dx++) sum += kernel[k++] * pixels[(y + dy) * width + x + dx];
                }
                out.pixels[y * width + x] = sum;
            }
        }
        return out;
    }

    void sharpen(float amount) {
        float[] soft = convolve(BLUR).pixels;
        for (int i = 0; i < pixels.length; i++) {
            float value = pixels[i] + amount * (pixels[i] - soft[i]);
            pixels[i] = value < 0f ? 0f : value > 1f ? 1f : value;
        }
    }

    public static void main(String[] args) {
        ImageFilters image = new ImageFilters(160, 120);
        for (int i = 0; i < image.pixels.length; i++) image.pixels[i] = (i * 37 & 255) / 255f;
        for (int pass = 0; pass < PASSES; pass++) {
            image = image.convolve(BLUR);
            image.sharpen(0.8f);
        }
        int hash = 0;
        for (float value : image.pixels) hash = hash * 31 + (int) (value * 255);
        System.out.println(hash);
    }
}
