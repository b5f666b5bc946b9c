// What a host can do with a VM, whatever its policies. docs/embedding.md is the reference.
#pragma once

#include <chrono>
#include <memory>

#include "polyjvm/embed/callback.hpp"
#include "polyjvm/embed/instance.hpp"
#include "polyjvm/embed/machine.hpp"
#include "polyjvm/native/shortcut.hpp"

namespace polyjvm {

/// The base of every `vm`. Any thread may use it, and several at once. Calls throw `java_throwable` or `vm_exited`.
class any_vm {
 public:
  /// As a shell reports a process that was killed.
  static constexpr int stopped_status = 137;

  /// Boots a VM whose policies are chosen at run time; `vm<...>::make_engine` gives an engine.
  /// It is a template so that a file that never makes a VM needs no core.
  template <std::derived_from<interpreter::engine> Engine>
  any_vm(options settings, std::unique_ptr<Engine> engine)
      : bridge_(embed::boot_for_host(std::move(settings), std::move(engine))) {}

  any_vm(any_vm&&) noexcept = default;
  any_vm& operator=(any_vm&& other) noexcept {
    const any_vm earlier{std::move(*this)};
    bridge_ = std::move(other.bridge_);
    return *this;
  }

  /// Stops the VM, without running shutdown hooks, waits for all threads to leave it, and frees all that it holds.
  ~any_vm() {
    if (bridge_ != nullptr) bridge_->close();
  }

  /// Calls a static method. The C++ types pick the overload.
  template <class Result = void, class... Arguments>
  Result call(std::string_view class_name, std::string_view method_name, const Arguments&... values) const {
    return embed::perform_named<Result>(*bridge_, embed::use::call_static, class_name, method_name, values...);
  }

  template <embed::type_name Name, class... Arguments>
  instance<Name> construct(const Arguments&... values) const {
    return embed::perform_named<instance<Name>>(*bridge_, embed::use::construct, Name.view(), "<init>", values...);
  }

  /// Reads a static field.
  template <class T>
  T get(std::string_view class_name, std::string_view field_name) const {
    return embed::perform_named<T>(*bridge_, embed::use::get_static, class_name, field_name);
  }

  template <class T>
  void set(std::string_view class_name, std::string_view field_name, const T& value) const {
    embed::perform_named<void>(*bridge_, embed::use::set_static, class_name, field_name, value);
  }

  /// The String, array or box for a C++ value.
  template <embed::type_name Name = "java.lang.Object", class T>
  instance<Name> to_java(const T& value) const {
    return embed::perform_named<instance<Name>>(*bridge_, embed::use::convert, {}, {}, value);
  }

  template <class Signature>
  java_function<Signature> static_method(std::string_view class_name, std::string_view method_name) const {
    return {*bridge_, {embed::use::call_static, class_name, method_name, java_function<Signature>::descriptor()}};
  }

  /// The first parameter is the receiver, an `instance` of the class to look in. Calls are virtual.
  template <class Signature>
  java_function<Signature> method(std::string_view method_name) const {
    return {*bridge_, {embed::use::call, {}, method_name, java_function<Signature>::descriptor()}};
  }

  template <embed::type_name Name, class... Arguments>
  java_function<instance<Name>(Arguments...)> constructor() const {
    using function = java_function<instance<Name>(Arguments...)>;
    return {*bridge_, {embed::use::construct, Name.view(), "<init>", function::descriptor()}};
  }

  /// Makes `body` the implementation of a native method, in place of any earlier one. For an instance method it may
  /// take the receiver first. The class is loaded but not initialised.
  template <class Callable>
  void bind(std::string_view class_name, std::string_view method_name, Callable body) const {
    static_assert(embed::has_one_signature<Callable>,
                  "polyjvm: a bound callable has one signature, with no auto parameter");
    if constexpr (embed::has_one_signature<Callable>) {
      using callback = embed::callback<Callable>;
      static_assert(callback::is_sound,
                    "polyjvm: a bound callable takes and returns only types that convert to Java's");
      if constexpr (callback::is_sound) {
        bind_function({embed::use::call, class_name, method_name, callback::descriptor()},
                      std::make_unique<callback>(std::move(body)));
      }
    }
  }

  /// A quicker `bind`, for a static method of primitives and a function that returns soon, never blocks and never uses
  /// a VM. It cannot be replaced.
  template <auto Function>
  void bind_leaf(std::string_view class_name, std::string_view method_name) const {
    static_assert(embed::is_leaf<decltype(+Function)>, "polyjvm: a leaf is a noexcept function of Java primitives");
    if constexpr (embed::is_leaf<decltype(+Function)>) {
      using callback = embed::callback<decltype(+Function)>;
      auto body = std::make_unique<callback>(+Function);
      body->leaf = shortcut_of<Function>;
      bind_function({embed::use::call, class_name, method_name, callback::descriptor()}, std::move(body));
    }
  }

  /// Ends the VM at once: every call in progress, and every later one, throws `vm_exited`. Java code cannot prevent it.
  void stop(int status = stopped_status) const { bridge_->stop(status); }
  /// Stops the VM at this time, unless another call replaces it. `never` cancels.
  void stop_at(deadline time, int status = stopped_status) const { bridge_->stop_at(time, status); }
  void stop_after(std::chrono::duration<double> delay, int status = stopped_status) const {
    stop_at(deadline_after(delay), status);
  }

  /// Ends the VM as `java` does after `main`: waits for the threads that are not daemons, and runs the shutdown hooks.
  /// Returns the exit status.
  int shut_down() const { return bridge_->shut_down(); }

  /// Empty until the VM has ended.
  std::optional<int> exit_status() const { return bridge_->exit_status(); }

 private:
  void bind_function(const embed::query& wanted, std::unique_ptr<embed::host_function> body) const {
    bridge_->enter([&](thread& self) { bridge_->bind(self, wanted, std::move(body)); });
  }

  std::shared_ptr<embed::bridge> bridge_;
};

}  // namespace polyjvm
