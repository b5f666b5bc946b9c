// Runs the verifier on a class, answering its questions by loading classes.
#pragma once

#include "polyjvm/runtime/loading.hpp"
#include "polyjvm/verify/verifier.hpp"

namespace polyjvm {

class loaded_hierarchy final : public verify::hierarchy {
 public:
  loaded_hierarchy(thread& self, java_class& verified) : self_(self), verified_(verified) {}

  verify::class_handle verified_class() override { return &verified_; }
  verify::class_handle load(std::string_view name) override { return &load_class(self_, loader_of(verified_), name); }

  verify::class_facts facts_of(verify::class_handle handle) override {
    const auto& type = *static_cast<const java_class*>(handle);
    return {type.name, type.super, type.is_interface(), type.is_hidden};
  }

  bool is_protected_in_other_package(verify::class_handle handle, classfile::signature wanted) override {
    const auto& type = *static_cast<const java_class*>(handle);
    const member_key key{wanted.name, wanted.descriptor};
    const member* found = wanted.descriptor.starts_with('(')
                              ? static_cast<const member*>(look_up_in_superclasses(type, key))
                              : look_up_field(type, key);
    return found != nullptr && found->is_protected() && !same_runtime_package(*found->owner, verified_);
  }

 private:
  thread& self_;
  java_class& verified_;
};

inline void verify_methods(thread& self, java_class& type) {
  loaded_hierarchy hierarchy{self, type};
  verify::verify_class(type.file, hierarchy);
}

}  // namespace polyjvm
