// Takes a linked list of as many nodes as its argument says through a full collection.
public class LiveList {
    record Node(int value, Node next) {}

    public static void main(String[] args) {
        Node head = null;
        for (int value = Integer.parseInt(args[0]); value > 0; value--) head = new Node(value, head);
        System.gc();
        long sum = 0;
        for (Node node = head; node != null; node = node.next) sum += node.value;
        System.out.println(sum);
    }
}
