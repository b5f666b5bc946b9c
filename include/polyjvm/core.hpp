// The part of a VM that no policy affects, assembled: the runtime, the interpreter and the class library.
#pragma once

#include <array>
#include <memory>
#include <stdexcept>
#include <thread>

#include "polyjvm/embed/machine.hpp"
#include "polyjvm/embed/perform_call.hpp"
#include "polyjvm/interpreter/interpreter.hpp"
#include "polyjvm/jdk/boot.hpp"
#include "polyjvm/jdk/library.hpp"
#include "polyjvm/support/memory_limit.hpp"

namespace polyjvm {

class core final : public embed::machine {
 public:
  core(options settings, std::unique_ptr<interpreter::engine> engine)
      : engine_(std::move(engine)),
        vm_(completed(std::move(settings)), engine_->class_data_size),
        library_(vm_),
        interpreter_(vm_, *engine_) {
    vm_.executor = &interpreter_;
    vm_.notify(&observe::policy::started, vm_, *engine_);
  }

  ~core() override {
    vm_.threads.halt(0);
    vm_.threads.join_all();
    try {
      finish_observers();
    } catch (const std::exception& error) {
      ::dprintf(vm_.settings.standard_descriptors[STDERR_FILENO], "polyjvm: %s\n", error.what());
    }
  }

  void boot() override {
    main_thread_ = &adopt_host_thread();
    main_host_ = std::this_thread::get_id();
    enter(*main_thread_, [&] { jdk::boot(*main_thread_); });
  }

  embed::result_value call(const embed::static_call& request) override {
    embed::result_value result;
    as_java_thread("host", [&](thread& self) { result = embed::perform_call(self, request); });
    return result;
  }

  void start(embed::program job) override {
    thread& main = vm_.add_thread();
    vm_.threads.start(main, [this, &main, job = std::move(job)] {
      const scope_exit detach{[&] { jdk::detach(main); }};
      try {
        embed::with_host_exceptions(main, [&] { run(main, job); });
      } catch (const std::exception& error) {
        vm_.threads.locked([&] { failure_ = error.what(); });
        vm_.threads.halt(1);
      }
    });
  }

  void deliver_signal(int number) override {
    try {
      as_java_thread("Signal Dispatcher", [&](thread& self) { jdk::dispatch_signal(self, number); });
    } catch (const std::exception&) {
      // With no memory left for a handler, the signal must still end the program. After a halt, this changes nothing.
      vm_.threads.halt(128 + number);
    }
  }

  int wait_for_exit() override {
    std::string failure;
    std::optional<int> status;
    vm_.threads.wait_until([&] {
      failure = failure_;
      status = exit_status();
      return status.has_value();
    });
    if (!failure.empty()) throw std::runtime_error{failure};
    return status.value_or(1);
  }

  bool join(deadline until) override { return vm_.threads.join_all(until); }
  void finish_observers() override { vm_.notify(&observe::policy::finished); }
  std::optional<int> exit_status() const override { return vm_.threads.exit_status(); }

 private:
  static options completed(options settings) {
    if (settings.max_heap == 0) settings.max_heap = memory_limit() / 4;
    settings.max_heap = heap_geometry{settings.max_heap}.limit;
    return settings;
  }

  thread& adopt_host_thread() {
    thread& self = vm_.add_thread();
    thread_list::measure_native_stack(self);
    return self;
  }

  /// Runs `action` with a thread of the host running. Outside, it is blocked and never holds up a collection.
  void enter(thread& self, function_ref<void()> action) {
    vm_.threads.resume(self);
    const scope_exit leave{[&] { vm_.threads.suspend(self); }};
    try {
      vm_.threads.check_halt(self);
      action();
    } catch (const vm_stopped&) {
      throw vm_exited{exit_status().value_or(0)};
    }
  }

  /// The thread that booted the VM stays attached. Any other is attached for just this action, since nothing would tell
  /// the VM when it ends.
  void as_java_thread(std::string_view name, function_ref<void(thread&)> action) {
    if (std::this_thread::get_id() == main_host_) return enter(*main_thread_, [&] { action(*main_thread_); });
    thread& self = adopt_host_thread();
    const scope_exit remove{[&] { vm_.threads.remove(self); }};
    enter(self, [&] {
      embed::with_host_exceptions(self, [&] { jdk::attach(self, name, true); });
      const scope_exit detach{[&] { jdk::detach(self); }};
      action(self);
    });
  }

  static void run(thread& main, const embed::program& job) {
    using program = embed::program;
    jdk::boot(main);
    if (job.prints_version_to != program::stream::none) {
      call_static(main, "java/lang/VersionProps", "print", "(Z)V", {job.prints_version_to == program::stream::error});
    }
    if (job.inspect) {
      java_class& type = jdk::find_on_class_path(main, job.name);
      if (job.links_inspected) link(main, type);
      job.inspect(main.vm, type);
    }
    if (job.form == program::kind::none) return main.vm.threads.halt(0);
    static constexpr std::array modes{jdk::launch_mode::main_class, jdk::launch_mode::jar, jdk::launch_mode::module,
                                      jdk::launch_mode::source_file};
    jdk::run_main(main, modes.at(static_cast<std::size_t>(job.form) - 1), job.name, job.arguments);
  }

  // In this order, so that the interpreter is destroyed before the runtime.
  std::unique_ptr<interpreter::engine> engine_;
  runtime vm_;
  jdk::library library_;
  interpreter::interpreter interpreter_;

  thread* main_thread_ = nullptr;  // after `boot`
  std::thread::id main_host_;
  std::string failure_;  // why a program could not start; guarded by the lock of the thread list
};

POLYJVM_CORE std::unique_ptr<embed::machine> embed::make_machine(options settings,
                                                                 std::unique_ptr<interpreter::engine> engine) {
  try {
    return std::make_unique<core>(std::move(settings), std::move(engine));
  } catch (const std::bad_alloc&) {
    throw std::runtime_error{"cannot reserve the address space for the heap; ask for a smaller one"};
  }
}

}  // namespace polyjvm
