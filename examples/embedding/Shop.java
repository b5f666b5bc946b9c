package demo;

import java.io.IOException;

/** What tour.cpp calls and binds. */
public class Shop {
    static int opened;
    String name;

    public Shop(String name) {
        this.name = name;
        opened++;
    }

    static native void log(String line);
    static native byte[] load(String path) throws IOException;
    static native double area(double radius);
    native double discount(int items);

    double price(int items) { return items * (1 - discount(items)); }
    static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
    static void spin() { while (true) {} }
}
