// All that the host's typed calls need from a VM. The templates stay thin because the work is behind this interface,
// in `inside/`, which is part of the core.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "polyjvm/runtime/executor.hpp"
#include "polyjvm/runtime/implementation.hpp"

namespace polyjvm::embed {

/// The last three take a receiver as their first argument. `convert` only passes its one argument on as its result.
enum class use : std::uint8_t { convert, construct, call_static, get_static, set_static, call, get, set };

constexpr bool has_receiver(use purpose) { return purpose >= use::call; }

/// A member as the host names it.
struct query {
  use purpose;
  std::string_view class_name;  // as `Class.forName` takes it; empty for the receiver's class
  std::string_view name;
  std::string_view descriptor;  // of the C++ types, with the receiver as a parameter
};

/// A resolved query. It lives as long as its VM.
struct member_link;

class bridge;

/// A running thread, and the VM that it runs in.
struct context {
  bridge& vm;
  thread& self;
};

/// A callable of the host, behind a native method.
class host_function {
 public:
  host_function() = default;
  host_function(const host_function&) = delete;
  host_function& operator=(const host_function&) = delete;
  virtual ~host_function() = default;

  /// One slot for each parameter. Neither they nor the result are roots.
  virtual slot run(context at, const slot* values) = 0;

  shortcut_function leaf = nullptr;  // if the callable may run without the thread's leaving the VM
};

/// Handles share it, so it outlives its VM.
class bridge : public std::enable_shared_from_this<bridge> {
 public:
  bridge() = default;
  bridge(const bridge&) = delete;
  bridge& operator=(const bridge&) = delete;
  virtual ~bridge() = default;

  // From any thread, at any time.

  /// Runs `action` on the calling thread, as a running thread of the VM. Throws `java_throwable` or `vm_exited`.
  virtual void enter(function_ref<void(thread&)> action) = 0;
  virtual void release(reference* root) = 0;
  virtual void stop(int status) = 0;
  virtual void stop_at(deadline time, int status) = 0;
  virtual int shut_down() = 0;
  virtual std::optional<int> exit_status() = 0;
  /// Stops the VM, waits until every thread has left it, and destroys it.
  virtual void close() = 0;

  // From a running thread.

  /// Runs the host's code, which may block or enter again, and turns what it throws into a Java exception.
  virtual void step_outside(thread& self, function_ref<void()> action) = 0;
  virtual const member_link& look_up(thread& self, const query& wanted) = 0;
  /// A reference that comes back is not yet a root.
  virtual slot perform(thread& self, const member_link& target, std::span<argument> values) = 0;
  virtual slot perform(thread& self, const query& wanted, std::span<argument> values) = 0;
  virtual void bind(thread& self, const query& wanted, std::unique_ptr<host_function> body) = 0;

  virtual reference* retain(ref target) = 0;
  virtual ref make_string(thread& self, std::string_view text) = 0;
  virtual ref make_array(thread& self, std::string_view descriptor, std::size_t length) = 0;
  virtual ref make_box(thread& self, char kind, slot bits) = 0;
  virtual std::string read_string(thread& self, ref string) = 0;
};

}  // namespace polyjvm::embed
