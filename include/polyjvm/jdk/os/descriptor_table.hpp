// The file descriptors of one VM.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <mutex>
#include <vector>

#include "polyjvm/jdk/os/system_call.hpp"

namespace polyjvm::jdk::os {

/// Decides how a descriptor is read and written without ever sleeping in the kernel.
enum class file_kind : std::uint8_t {
  unknown,
  regular,      // never waits for another party
  socket,       // each call says MSG_DONTWAIT
  pipe,         // each call says RWF_NOWAIT
  polled_pipe,  // one for which the kernel lacks the flags, so each call asks `poll` first
  device,       // a terminal, for one; it is polled too, but raises no SIGPIPE
};

struct open_file {
  int host = -1;  // the process's own number for it
  file_kind kind = file_kind::unknown;
  bool is_owned = false;
  bool is_blocking = true;  // as Java sees it; the kernel's flag may be shared with the host, and is left alone
  bool is_closing = false;
};

/// Java's number for a descriptor is the process's, except that 0 to 2 stand for the VM's standard streams.
class descriptor_table {
 public:
  static constexpr int standard_count = 3;

  /// A thread that sleeps until a descriptor is ready.
  struct waiter {
    thread& sleeper;
    int number;
    std::atomic<bool> is_cancelled = false;  // the descriptor was closed
    waiter* next = nullptr;
  };

  explicit descriptor_table(runtime& vm) {
    for (int number = 0; number < standard_count; ++number) {
      entry(number).host = vm.settings.standard_descriptors.at(static_cast<std::size_t>(number));
    }
  }
  descriptor_table(const descriptor_table&) = delete;
  descriptor_table& operator=(const descriptor_table&) = delete;
  ~descriptor_table() {
    for (const open_file& each : files_) {
      if (each.is_owned) ::close(each.host);
    }
  }

  /// Takes over a descriptor that was just opened, and returns Java's number for it. A failure passes through.
  [[gnu::noinline]] outcome adopt(outcome opened, file_kind kind = file_kind::unknown) {
    if (opened >= 0 && opened < standard_count) {  // the host has closed a standard stream of its own
      const auto low = static_cast<int>(opened);
      opened = outcome_of(::fcntl(low, F_DUPFD_CLOEXEC, standard_count));
      ::close(low);
    }
    if (opened < 0) return opened;
    const std::lock_guard lock{mutex_};
    entry(static_cast<int>(opened)) = {.host = static_cast<int>(opened), .kind = kind, .is_owned = true};
    return opened;
  }

  /// A descriptor that the VM did not open, such as one that the process has inherited, can be used but not closed.
  [[gnu::noinline]] open_file find(int number) {
    const std::lock_guard lock{mutex_};
    return is_listed(number) ? entry(number) : open_file{.host = number};
  }

  [[gnu::noinline]] void update(int number, function_ref<void(open_file&)> change) {
    const std::lock_guard lock{mutex_};
    if (is_listed(number)) change(entry(number));
  }

  /// Ends all waiting for this descriptor, now and until it is closed.
  [[gnu::noinline]] void begin_closing(int number) {
    const std::lock_guard lock{mutex_};
    if (!is_listed(number)) return;
    entry(number).is_closing = true;
    for (waiter* each = waiters_; each != nullptr; each = each->next) {
      if (each->number != number) continue;
      each->is_cancelled = true;
      each->sleeper.parker.wake();
    }
  }

  /// Gives a descriptor up without closing it. A standard stream is /dev/null from then on.
  [[gnu::noinline]] open_file release(int number) {
    begin_closing(number);
    const std::lock_guard lock{mutex_};
    if (!is_listed(number)) return {};
    const int successor = number < standard_count ? ::open("/dev/null", O_RDWR | O_CLOEXEC) : -1;
    return std::exchange(entry(number), {.host = successor, .is_owned = successor >= 0});
  }

  void add(waiter& added) {
    const std::lock_guard lock{mutex_};
    added.is_cancelled = is_listed(added.number) && entry(added.number).is_closing;
    added.next = std::exchange(waiters_, &added);
  }

  void remove(const waiter& removed) {
    const std::lock_guard lock{mutex_};
    waiter** link = &waiters_;
    while (*link != &removed) link = &(*link)->next;
    *link = removed.next;
  }

 private:
  bool is_listed(int number) { return number >= 0 && number < std::ssize(files_) && entry(number).host >= 0; }

  [[gnu::noinline]] open_file& entry(int number) {
    const auto index = static_cast<std::size_t>(number);
    if (index >= files_.size()) files_.resize(index + 1);
    return files_[index];
  }

  std::mutex mutex_;
  std::vector<open_file> files_;
  waiter* waiters_ = nullptr;
};

[[gnu::noinline]] inline descriptor_table& descriptors(thread& self) { return state_of<descriptor_table>(self.vm); }

/// The process's number for one of Java's descriptors.
[[gnu::noinline]] inline int host_descriptor(thread& self, int number) {
  return number < descriptor_table::standard_count ? descriptors(self).find(number).host : number;
}

inline file_kind kind_of(const struct stat& status) {
  if (S_ISSOCK(status.st_mode)) return file_kind::socket;
  if (S_ISFIFO(status.st_mode)) return file_kind::pipe;
  constexpr unsigned memory_driver = 1;  // /dev/null, /dev/urandom and their like
  const bool may_wait = S_ISCHR(status.st_mode) && major(status.st_rdev) != memory_driver;
  return may_wait ? file_kind::device : file_kind::regular;
}

[[gnu::noinline]] inline void set_kind(thread& self, int number, file_kind kind) {
  descriptors(self).update(number, [&](open_file& file) { file.kind = kind; });
}

[[gnu::noinline]] inline void set_blocking(thread& self, int number, bool is_blocking) {
  descriptors(self).update(number, [&](open_file& file) { file.is_blocking = is_blocking; });
}

[[gnu::noinline]] inline outcome status_of(thread& self, int number, struct stat& status) {
  return call(self, ::fstat, host_descriptor(self, number), &status);
}

/// The descriptor's entry, with its kind known. Only the first use asks the kernel.
[[gnu::noinline]] inline open_file classified(thread& self, int number) {
  open_file file = descriptors(self).find(number);
  if (file.kind != file_kind::unknown) return file;
  struct stat status{};
  file.kind = status_of(self, number, status) == 0 ? kind_of(status) : file_kind::regular;
  set_kind(self, number, file.kind);
  return file;
}

/// The descriptor is recorded before the thread resumes, so that it is not lost if the VM halts meanwhile.
[[gnu::noinline]] inline outcome open_with(thread& self, function_ref<int()> opener,
                                           file_kind kind = file_kind::unknown) {
  return run_blocked(self, [&] {
    const int opened = opener();
    return opened < 0 ? opened : descriptors(self).adopt(opened, kind);
  });
}

[[gnu::noinline]] inline outcome open(thread& self, int directory, const char* path, int flags, int mode = 0666) {
  return open_with(self, [&] { return ::openat(directory, path, flags | O_CLOEXEC, mode); });
}

[[gnu::noinline]] inline outcome duplicate(thread& self, int number) {
  return open_with(self, [&] { return ::fcntl(host_descriptor(self, number), F_DUPFD_CLOEXEC, 0); });
}

/// The reading end, then the writing end.
[[gnu::noinline]] inline std::array<int, 2> open_pipe(thread& self) {
  std::array<int, 2> ends{};
  check(outcome_of(::pipe2(ends.data(), O_CLOEXEC)));
  for (int& end : ends) end = check_int(descriptors(self).adopt(end, file_kind::pipe));
  return ends;
}

/// Closes a descriptor that has no data to flush. It throws nothing, so a destructor may call it.
[[gnu::noinline]] inline void discard(thread& self, int number) {
  const open_file file = descriptors(self).release(number);
  if (file.is_owned) ::close(file.host);
}

[[gnu::noinline]] inline outcome close(thread& self, int number) {
  const open_file file = descriptors(self).release(number);
  if (!file.is_owned) return 0;
  // Linux has freed the number even if a signal interrupts the call, so there must be no second try.
  return run_blocked(self, [&] { return ::close(file.host) == 0 || errno == EINTR ? 0 : -1; });
}

}  // namespace polyjvm::jdk::os
