/** The functions that sql_host.cpp offers to SQL. */
public final class Sensors {
    private Sensors() {}

    public static native double celsius(int sensor, int reading);
    public static native void alarm(String message);
}
