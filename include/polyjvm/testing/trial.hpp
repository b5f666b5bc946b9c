// A policy on trial: calls whose answers are compared with the selection rules.
#pragma once

#include <stdexcept>

#include "polyjvm/testing/dispatcher.hpp"
#include "polyjvm/testing/random_classes.hpp"

namespace polyjvm::testing {

struct wrong_answer : std::runtime_error {
  using runtime_error::runtime_error;
};

/// The verifier sees to the receiver of `invokevirtual`, but any object can reach an `invokeinterface`.
inline bool can_receive(const java_class& receiver, const call& site) {
  return receiver.is_linked() && can_have_instances(receiver) &&
         (site.referenced->is_interface() || is_subtype(receiver, *site.referenced));
}

/// A broken policy may give any address, so this follows none.
inline std::string describe_answer(const hierarchy& classes, const method* answer) {
  if (answer == nullptr) return "an error (null)";
  for (const java_class* type : classes.classes()) {
    for (const method& each : type->methods) {
      if (&each == answer) return concat({type->external_name(), ".", each.name});
    }
  }
  return "an address that is no method";
}

/// Throws `wrong_answer` unless `answer` is what the rules select.
inline void expect_target(const hierarchy& classes, const char* member, const method* answer,
                          const java_class& receiver, const call& site) {
  const method* expected = target_of(receiver, site);
  if (answer == expected) return;
  throw wrong_answer{
      concat({site.referenced->is_interface() ? "invokeinterface " : "invokevirtual ", site.referenced->external_name(),
              ".", site.resolved->name, " on a ", receiver.external_name(), ": ", member, " gave ",
              describe_answer(classes, answer), ", but the rules give ", describe_answer(classes, expected)})};
}

template <dispatch::dispatch_policy Policy>
class trial : public dispatcher<Policy> {
 public:
  using site = typename dispatcher<Policy>::site;

  /// Links a class and adds a site for each call that can name it.
  void link_with_sites(java_class& type) {
    this->link(type);
    for (const char* name : random_method_names) {
      const method* resolved = resolve(type, name);
      if (resolved != nullptr && !needs_no_selection(*resolved)) this->add_site(type, *resolved);
    }
  }

  void check_call(site& at, const java_class& receiver) {
    if (can_receive(receiver, at.resolution)) {
      expect_target(*this, "select", this->select(at, receiver), receiver, at.resolution);
    }
  }

  void check_prediction(const site& at) {
    const dispatch::policy::prediction predicted = this->predict(at);
    if (predicted.target == nullptr) return;
    if (predicted.receiver != nullptr && std::ranges::count(this->classes(), predicted.receiver) == 0) {
      throw wrong_answer{"predict named a receiver's class that is not loaded"};
    }
    for (const java_class* each : this->classes()) {
      const bool is_covered =
          predicted.receiver != nullptr ? predicted.receiver == each : is_subtype(*each, *at.resolution.referenced);
      if (is_covered && can_receive(*each, at.resolution)) {
        expect_target(*this, "predict", predicted.target, *each, at.resolution);
      }
    }
  }

  /// Calls each site twice, so that a cache both misses and hits.
  void check_calls_on(const java_class& receiver) {
    for (site& each : this->sites()) {
      check_prediction(each);
      check_call(each, receiver);
      check_call(each, receiver);
    }
  }

  /// There and back again, which returns to what a cache of any size still holds.
  void check_all_calls() {
    for (const java_class* each : this->classes()) check_calls_on(*each);
    for (auto each = this->classes().rbegin(); each != this->classes().rend(); ++each) {
      for (site& at : this->sites()) check_call(at, **each);
    }
  }
};

}  // namespace polyjvm::testing
