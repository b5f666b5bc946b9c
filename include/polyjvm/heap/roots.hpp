// What the heap asks of the layers above it.
#pragma once

#include <span>

#include "polyjvm/model/java_class.hpp"
#include "polyjvm/support/function_ref.hpp"

namespace polyjvm {

/// May be given null, and may change the reference.
using root_visitor = function_ref<void(reference&)>;
/// Whether the object is still alive; if so, the reference is brought up to date.
using survival_test = function_ref<bool(reference&)>;

class root_set {
 public:
  /// Visits each root exactly once.
  virtual void visit_roots(root_visitor visit) = 0;
  /// Drops the weak roots whose objects died. `young_only` says that old objects have neither died nor moved.
  virtual void sweep_weak_roots(survival_test survives, bool young_only) = 0;
  /// Forgets these classes, which the collector then destroys.
  virtual void unload(std::span<java_class* const> classes) = 0;
  /// What a visit of the roots costs, as the number of bytes that could be copied in that time.
  virtual std::size_t weight() const = 0;

 protected:
  ~root_set() = default;
};

}  // namespace polyjvm
