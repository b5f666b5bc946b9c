// CRC-32, Adler-32 and a block hash over a byte buffer.
public class Checksums {
    static final int ROUNDS = 160;
    static final int[] TABLE = new int[256];

    static int crc(byte[] data) {
        int crc = -1;
        for (byte b : data) crc = TABLE[(crc ^ b) & 0xff] ^ (crc >>> 8);
        return ~crc;
    }

    static int adler(byte[] data) {
        int a = 1, b = 0;
        for (int i = 0; i < data.length; i++) {
            a = (a + (data[i] & 0xff)) % 65521;
            b = (b + a) % 65521;
        }
        return b << 16 | a;
    }

    static int blocks(byte[] data, int h) {
        for (int p = 0; p + 4 <= data.length; p += 4) {
            int k = (data[p] & 0xff) | (data[p + 1] & 0xff) << 8 | (data[p + 2] & 0xff) << 16 | data[p + 3] << 24;
            k *= 0xcc9e2d51;
            h ^= (k << 15 | k >>> 17) * 0x1b873593;
            h = Integer.rotateLeft(h, 13) * 5 + 0xe6546b64;
        }
        return h ^ h >>> 16;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 256; i++) {
            int c = i;
            for (int k = 8; k > 0; k--) c = (c & 1) != 0 ? 0xedb88320 ^ c >>> 1 : c >>> 1;
            TABLE[i] = c;
        }
        byte[] data = new byte[50000];
        for (int i = 0; i < data.length; i++) data[i] = (byte) (i * i >> 3);
        int sum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            sum += crc(data) ^ adler(data) ^ blocks(data, sum);
            data[round] ^= (byte) sum;
        }
        System.out.println(sum);
    }
}
