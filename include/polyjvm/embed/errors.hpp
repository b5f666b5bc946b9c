// How a call into Java fails, as the host sees it.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "polyjvm/embed/handle.hpp"
#include "polyjvm/support/text.hpp"

namespace polyjvm {

struct stack_frame {
  std::string class_name;
  std::string method_name;
  std::string file_name;  // empty if unknown
  int line = -1;          // negative if unknown
};

/// A Java exception that has reached the host. It is a copy, and stays readable when its VM is gone.
///
/// A bound function may also make one, from a class name and a message, and throw it for Java code to catch.
class java_throwable : public std::runtime_error {
 public:
  struct facts {
    std::string class_name{};
    std::string message{};
    std::vector<stack_frame> frames{};
    std::shared_ptr<const java_throwable> cause{};
    embed::handle original{};
  };

  explicit java_throwable(facts all)
      : std::runtime_error(concat({all.class_name, all.message.empty() ? "" : ": ", all.message})),
        facts_(std::make_shared<const facts>(std::move(all))) {}
  java_throwable(std::string class_name, std::string message)
      : java_throwable(facts{std::move(class_name), std::move(message)}) {}

  /// As in `java.lang.ArithmeticException`.
  const std::string& class_name() const { return facts_->class_name; }
  /// What `getMessage` returned; empty for null.
  const std::string& message() const { return facts_->message; }
  /// The newest first.
  const std::vector<stack_frame>& frames() const { return facts_->frames; }
  /// Null if there is none.
  const java_throwable* cause() const { return facts_->cause.get(); }
  /// The Java object, which converts to `instance<>`. Null if the host made this exception.
  const embed::handle& original() const { return facts_->original; }

  /// This exception and its causes with their frames, laid out as by `printStackTrace`.
  [[gnu::cold]] std::string stack_trace() const {
    std::string text = concat({what(), "\n"});
    for (const stack_frame& each : frames()) {
      text += concat({"\tat ", each.class_name, ".", each.method_name, "(",
                      each.file_name.empty() ? "Unknown Source" : each.file_name.c_str(),
                      each.line >= 0 ? concat({":", each.line}) : "", ")\n"});
    }
    return cause() != nullptr ? concat({text, "Caused by: ", cause()->stack_trace()}) : text;
  }

 private:
  std::shared_ptr<const facts> facts_;
};

/// The VM has ended before or during the call: it has exited, or the host has stopped or destroyed it. The process goes
/// on.
class vm_exited : public std::runtime_error {
 public:
  explicit vm_exited(int status)
      : std::runtime_error(concat({"The VM has exited with status ", status})), status_(status) {}

  int status() const { return status_; }

 private:
  int status_;
};

}  // namespace polyjvm
