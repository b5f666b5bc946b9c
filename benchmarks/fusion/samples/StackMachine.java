// A stack machine that dispatches its instructions with a switch.
public class StackMachine {
    static final int LOOPS = 250000;
    static final int PUSH = 0, LOAD = 1, STORE = 2, ADD = 3, MUL = 4, XOR = 5, DUP = 6, JNZ = 7, HALT = 8;
    private final int[] stack = new int[16], variables = new int[4];
    private int sp, pc;

    private void push(int value) {
        stack[sp++] = value;
    }

    private int pop() {
        return stack[--sp];
    }

    int run(int[] code) {
        while (true) {
            switch (code[pc++]) {
                case PUSH -> push(code[pc++]);
                case LOAD -> push(variables[code[pc++]]);
                case STORE -> variables[code[pc++]] = pop();
                case ADD -> push(pop() + pop());
                case MUL -> push(pop() * pop());
                case XOR -> {
                    sp--;
                    stack[sp - 1] ^= stack[sp];
                }
                case DUP -> push(stack[sp - 1]);
                case JNZ -> pc = pop() != 0 ? code[pc] : pc + 1;
                default -> {
                    return variables[1];
                }
            }
        }
    }

    public static void main(String[] args) {
        int[] code = {
            PUSH, LOOPS, STORE, 0,
            LOAD, 1, PUSH, 31, MUL, LOAD, 0, XOR, PUSH, 7, ADD, STORE, 1,
            LOAD, 0, PUSH, -1, ADD, DUP, STORE, 0, JNZ, 4, HALT
        };
        System.out.println(new StackMachine().run(code));
    }
}
