// Two tellers move money between shared accounts, under monitors, a lock, atomics and a concurrent map.
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

public class BankLedger {
  static final int ROUNDS = 500000;
  static final int ACCOUNTS = 500;

  static class Account {
    final int number;
    private long balance;

    Account(int number) { this.number = number; }

    synchronized void deposit(long amount) { balance += amount; }

    synchronized void withdraw(long amount) { balance -= amount; }

    synchronized long getBalance() { return balance; }
  }

  record Transfer(int from, int to, long amount) {}

  static class Journal {
    private final Lock lock = new ReentrantLock();
    private final Deque<Transfer> recent = new ArrayDeque<>();
    private long volume;

    void record(Transfer transfer) {
      lock.lock();
      try {
        if (recent.size() == 16) recent.removeFirst();
        recent.addLast(transfer);
        volume += transfer.amount();
      } finally {
        lock.unlock();
      }
    }
  }

  private final List<Account> accounts = new ArrayList<>();
  private final Map<Integer, Journal> journals = new ConcurrentHashMap<>();
  private final AtomicLong fees = new AtomicLong();

  void apply(Transfer transfer) {
    Account from = accounts.get(transfer.from());
    Account to = accounts.get(transfer.to());
    long fee = transfer.amount() / 100;
    // Locking in order of number rules out deadlock.
    synchronized (from.number < to.number ? from : to) {
      synchronized (from.number < to.number ? to : from) {
        from.withdraw(transfer.amount() + fee);
        to.deposit(transfer.amount());
      }
    }
    fees.addAndGet(fee);
    journals.computeIfAbsent(from.number / 4, branch -> new Journal()).record(transfer);
  }

  void serve(long seed) {
    Random random = new Random(seed);
    for (int round = 0; round < ROUNDS; round++) {
      apply(new Transfer(random.nextInt(ACCOUNTS), random.nextInt(ACCOUNTS), 1 + random.nextInt(5000)));
    }
  }

  public static void main(String[] args) throws InterruptedException {
    BankLedger bank = new BankLedger();
    for (int number = 0; number < ACCOUNTS; number++) bank.accounts.add(new Account(number));
    List<Thread> tellers = List.of(new Thread(() -> bank.serve(6)), new Thread(() -> bank.serve(7)));
    for (Thread teller : tellers) teller.start();
    for (Thread teller : tellers) teller.join();

    // Transfers commute, so the totals do not depend on the schedule.
    long checksum = 0;
    for (Account account : bank.accounts) checksum = checksum * 31 + account.getBalance();
    long volume = 0;
    for (Journal journal : bank.journals.values()) volume += journal.volume;
    System.out.println("volume " + volume + ", fees " + bank.fees + ", checksum " + checksum);
  }
}
