// All that the verifier needs to know about other classes.
#pragma once

#include <string_view>

#include "polyjvm/classfile/constant_pool.hpp"

namespace polyjvm::verify {

/// Stands for a loaded class. Superclasses are followed by handle and not by name, because the verified class's loader
/// may be unable to see them, or may know another class by the same name.
using class_handle = const void*;

struct class_facts {
  std::string_view name;              // in internal form; it must last as long as the verification
  class_handle superclass = nullptr;  // null only for java/lang/Object
  bool is_interface = false;
  /// A class entry with a hidden class's own name denotes it. In a descriptor that name means whatever `load` gives.
  bool is_hidden = false;
};

/// The runtime's answers, for the verification of one class.
class hierarchy {
 public:
  virtual class_handle verified_class() = 0;

  /// Loads a class or interface, never an array, with the verified class's loader, or throws. It need not be linked.
  virtual class_handle load(std::string_view name) = 0;

  virtual class_facts facts_of(class_handle type) = 0;

  /// JVMS 4.10.1.8: whether the field or method that a look-up finds in `superclass` or above it is protected, and
  /// declared outside the verified class's run-time package. False if there is none. A method's descriptor starts
  /// with '('.
  virtual bool is_protected_in_other_package(class_handle superclass, classfile::signature member) = 0;

 protected:
  ~hierarchy() = default;
};

}  // namespace polyjvm::verify
