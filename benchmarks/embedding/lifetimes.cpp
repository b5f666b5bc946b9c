// Many VMs in turn and at once, and how soon one stops. It fails if anything leaks or a stop is late.
// Usage: lifetimes [VMS_IN_TURN]
#include <malloc.h>

#include <filesystem>
#include <fstream>
#include <latch>
#include <polyjvm/polyjvm.hpp>
#include <polyjvm/support/scope_exit.hpp>
#include <thread>

namespace pj = polyjvm;
using namespace std::chrono_literals;

namespace {

struct footprint {
  std::ptrdiff_t threads = entries_in("/proc/self/task");
  std::ptrdiff_t descriptors = entries_in("/proc/self/fd");
  std::size_t allocated = ::mallinfo2().uordblks / pj::kibibyte;
  std::size_t mapped = 0;
  std::size_t resident = 0;

  explicit footprint(int vms) {
    std::ifstream{"/proc/self/statm"} >> mapped >> resident;
    mapped *= pj::page_size() / pj::kibibyte;
    resident *= pj::page_size() / pj::kibibyte;
    std::printf("After %d VMs: %td threads, %td descriptors; KiB allocated %zu, resident %zu, mapped %zu\n", vms,
                threads, descriptors, allocated, resident, mapped);
  }

  static std::ptrdiff_t entries_in(const char* folder) {
    return std::distance(std::filesystem::directory_iterator{folder}, {});
  }
};

/// Each leaves a thread, a descriptor and native memory for its destruction to free.
footprint live_in_turn(int first, int last) {
  for (int round = first; round < last; ++round) {
    const pj::vm<> vm;
    vm.construct<"java.util.Timer">();
    vm.construct<"java.io.FileInputStream">("/dev/null");
    vm.call("java.nio.ByteBuffer", "allocateDirect", 100'000);
  }
  std::this_thread::sleep_for(100ms);  // the kernel lists a thread for a moment after it has been joined
  return footprint{last};
}

bool stays_flat(int count) {
  const footprint early = live_in_turn(0, count / 10);
  const footprint late = live_in_turn(count / 10, count);
  return late.threads == early.threads && late.descriptors == early.descriptors &&
         late.allocated <= early.allocated + 64 && late.resident <= early.resident + 16 * pj::kibibyte;
}

bool run_at_once(int count) {
  std::latch all_alive{count};
  std::atomic<int> right = 0;
  {
    std::vector<std::jthread> hosts;
    for (int number = 0; number < count; ++number) {
      hosts.emplace_back([&, name = std::to_string(number)] {
        const pj::vm<> vm;
        vm.call("java.lang.System", "setProperty", "name", name);
        all_alive.arrive_and_wait();
        right += static_cast<int>(vm.call<std::string>("java.lang.System", "getProperty", "name") == name);
      });
    }
  }
  std::printf("%d of %d VMs at once kept their own state\n", right.load(), count);
  return right == count;
}

bool stops_soon(const char* label, pj::function_ref<void(const pj::any_vm&)> endless) {
  std::array<int, 2> silent{};
  if (::pipe(silent.data()) != 0) return false;
  const pj::scope_exit close{[&] { std::ranges::for_each(silent, ::close); }};
  const pj::vm<> vm{{.standard_descriptors = {silent[0], 1, 2}}};
  const pj::deadline time = pj::deadline_after(200ms);
  vm.stop_at(time);
  try {
    endless(vm);
    return false;
  } catch (const pj::vm_exited&) {
    const std::chrono::duration<double, std::milli> delay = std::chrono::steady_clock::now() - time;
    std::printf("%s ended %.2f ms after its deadline\n", label, delay.count());
    return delay < 100ms;
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::array outcomes{
      stays_flat(argc > 1 ? std::stoi(argv[1]) : 1000),
      run_at_once(32),
      stops_soon("A loop",
                 [](const pj::any_vm& vm) {
                   vm.call<pj::instance<>>("java.util.stream.LongStream", "range", 0,
                                           std::numeric_limits<std::int64_t>::max())
                       .call("sum");
                 }),
      stops_soon("A read", [](const pj::any_vm& vm) { vm.get<pj::instance<>>("java.lang.System", "in").call("read"); }),
  };
  return std::ranges::count(outcomes, false) == 0 ? 0 : 1;
}
