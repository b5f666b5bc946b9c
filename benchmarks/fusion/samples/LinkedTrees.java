// Fills a balanced AA tree, flattens it into a linked list and reverses the list.
public class LinkedTrees {
    static final int KEYS = 320000;

    static class Node {
        int key, level = 1;
        Node left, right, next;

        Node(int key) { this.key = key; }
    }

    static Node insert(Node node, int key) {
        if (node == null) return new Node(key);
        if (key < node.key) node.left = insert(node.left, key);
        else if (key > node.key) node.right = insert(node.right, key);
        if (node.left != null && node.left.level == node.level) {
            Node top = node.left;
            node.left = top.right;
            top.right = node;
            node = top;
        }
        if (node.right != null && node.right.right != null && node.right.right.level == node.level) {
            Node top = node.right;
            node.right = top.left;
            top.left = node;
            top.level++;
            node = top;
        }
        return node;
    }

    static Node flatten(Node node, Node tail) {
        if (node == null) return tail;
        node.next = flatten(node.right, tail);
        return flatten(node.left, node);
    }

    public static void main(String[] args) {
        Node root = null;
        for (int i = 0; i < KEYS; i++) root = insert(root, i * 7919 % 20011);
        Node head = flatten(root, null);
        long hash = 0;
        for (int round = 0; round < 40; round++) {
            Node previous = null;
            while (head != null) {
                Node following = head.next;
                head.next = previous;
                previous = head;
                head = following;
            }
            head = previous;
            for (Node n = head; n != null; n = n.next) hash = hash * 31 + n.key;
        }
        System.out.println(hash);
    }
}
