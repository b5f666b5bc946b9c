// Transfers between synchronized accounts that refuse overdrafts by throwing.
public class Accounts {
    static final int TRANSFERS = 1800000;
    static final Object LOCK = new Object();
    static int attempts, refused;
    private long balance = 1000;

    static class Overdraft extends Exception {
        final long missing;

        Overdraft(long missing) {
            this.missing = missing;
        }
    }

    synchronized void deposit(long amount) {
        balance += amount;
    }

    synchronized void withdraw(long amount) throws Overdraft {
        if (amount > balance) throw new Overdraft(amount - balance);
        balance -= amount;
    }

    public static void main(String[] args) {
        Accounts[] bank = new Accounts[32];
        for (int i = 0; i < bank.length; i++) bank[i] = new Accounts();
        long shortfall = 0;
        int seed = 1;
        while (attempts < TRANSFERS) {
            seed = seed * 1664525 + 1013904223;
            int amount = seed >>> 25;
            try {
                bank[seed >> 12 & 31].withdraw(amount);
                bank[seed >> 18 & 31].deposit(amount);
            } catch (Overdraft e) {
                shortfall += e.missing;
                refused++;
            } finally {
                synchronized (LOCK) {
                    attempts++;
                }
            }
        }
        System.out.println(shortfall * 31 + refused);
    }
}
