// How a call into Java fails, as the host sees it.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "polyjvm/support/text.hpp"

namespace polyjvm {

/// A Java exception that has reached the host.
class java_throwable : public std::runtime_error {
 public:
  java_throwable(std::string class_name, std::string message)
      : std::runtime_error(concat({class_name, message.empty() ? "" : ": ", message})),
        class_name_(std::move(class_name)),
        message_(std::move(message)) {}

  /// As in `java.lang.ArithmeticException`.
  const std::string& class_name() const { return class_name_; }
  /// What `getMessage` returned; empty for null.
  const std::string& message() const { return message_; }

 private:
  std::string class_name_;
  std::string message_;
};

/// The VM has ended, through `System.exit` or `Runtime.halt`, before or during the call. The process goes on.
class vm_exited : public std::runtime_error {
 public:
  explicit vm_exited(int status)
      : std::runtime_error(concat({"The VM has exited with status ", status})), status_(status) {}

  int status() const { return status_; }

 private:
  int status_;
};

}  // namespace polyjvm
