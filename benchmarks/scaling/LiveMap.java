// Keeps as many entries in a map as its argument says.
import java.util.HashMap;
import java.util.Map;

public class LiveMap {
    public static void main(String[] args) {
        Map<Integer, String> map = new HashMap<>();
        for (int key = Integer.parseInt(args[0]); key > 0; key--) map.put(key, Integer.toString(key));
        long digits = 0;
        for (String value : map.values()) digits += value.length();
        System.out.println(map.size() + " entries with " + digits + " digits");
    }
}
