// Quicksort and merge sort of the same pseudo-random numbers.
public class Sorts {
    static final int COUNT = 450000;

    static void quick(int[] a, int low, int high) {
        if (low >= high) return;
        int pivot = a[(low + high) >>> 1], i = low, j = high;
        while (i <= j) {
            while (a[i] < pivot) i++;
            while (a[j] > pivot) j--;
            if (i <= j) {
                int t = a[i];
                a[i++] = a[j];
                a[j--] = t;
            }
        }
        quick(a, low, j);
        quick(a, i, high);
    }

    static void merge(int[] a, int[] spare, int from, int to) {
        if (to - from < 2) return;
        int mid = (from + to) / 2;
        merge(a, spare, from, mid);
        merge(a, spare, mid, to);
        int left = from, right = mid, k = from;
        while (left < mid && right < to) spare[k++] = a[left] <= a[right] ? a[left++] : a[right++];
        while (left < mid) spare[k++] = a[left++];
        for (int i = from; i < k; i++) a[i] = spare[i];
    }

    public static void main(String[] args) {
        int[] first = new int[COUNT];
        int seed = 7;
        for (int i = 0; i < COUNT; i++) {
            seed = seed * 1103515245 + 12345;
            first[i] = seed >>> 8;
        }
        int[] second = first.clone();
        quick(first, 0, COUNT - 1);
        merge(second, new int[COUNT], 0, COUNT);
        long hash = 0;
        for (int i = 0; i < COUNT; i++) hash = hash * 31 + first[i] + second[i];
        System.out.println(hash);
    }
}
