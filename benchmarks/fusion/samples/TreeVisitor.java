// Evaluates an expression tree with a visitor.
public class TreeVisitor {
    static final int RUNS = 1500;

    interface Node { int accept(Visitor visitor); }

    interface Visitor {
        int visit(Literal node);
        int visit(Variable node);
        int visit(Binary node);
    }

    record Literal(int value) implements Node {
        public int accept(Visitor visitor) { return visitor.visit(this); }
    }

    record Variable(int slot) implements Node {
        public int accept(Visitor visitor) { return visitor.visit(this); }
    }

    record Binary(char op, Node left, Node right) implements Node {
        public int accept(Visitor visitor) { return visitor.visit(this); }
    }

    static class Evaluator implements Visitor {
        final int[] slots = new int[3];

        public int visit(Literal node) { return node.value(); }
        public int visit(Variable node) { return slots[node.slot()]; }
        public int visit(Binary node) {
            int a = node.left().accept(this), b = node.right().accept(this);
            if (node.op() == '+') return a + b;
            return node.op() == '-' ? a - b : a * b;
        }
    }

    static Node build(int depth, int id) {
        if (depth == 0) return id % 5 < 2 ? new Literal(id) : new Variable(id % 3);
        return new Binary("+-*+".charAt(id % 4), build(depth - 1, 2 * id), build(depth - 1, 2 * id + 1));
    }

    public static void main(String[] args) {
        Node tree = build(9, 1);
        Evaluator evaluator = new Evaluator();
        long sum = 0;
        for (int i = 0; i < RUNS; i++) {
            evaluator.slots[i % 3] = i;
            sum += tree.accept(evaluator);
        }
        System.out.println(sum);
    }
}
