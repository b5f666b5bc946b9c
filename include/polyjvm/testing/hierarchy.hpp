// Classes made up in C++, for testing and timing the model and dispatch policies with no JDK.
#pragma once

#include <algorithm>
#include <deque>
#include <stdexcept>
#include <string>
#include <vector>

#include "polyjvm/classfile/writer.hpp"
#include "polyjvm/model/class_space.hpp"
#include "polyjvm/model/selection.hpp"

namespace polyjvm::testing {

inline constexpr unsigned public_abstract = access::public_ | access::abstract;
inline constexpr unsigned public_interface = public_abstract | access::interface;

struct method_sketch {
  std::string name;
  unsigned flags = access::public_;
  std::string descriptor = "()V";
};

struct field_sketch {
  std::string name;
  std::string descriptor = "I";
  unsigned flags = access::public_;
};

struct class_sketch {
  std::string name;
  unsigned flags = access::public_;
  java_class* super = nullptr;  // null for Object
  std::vector<java_class*> interfaces{};
  std::vector<method_sketch> methods{};
  std::vector<field_sketch> fields{};
  std::size_t loader = 0;  // classes with the same number have the same loader
  bool is_root = false;    // it has no superclass at all
};

/// It starts with Object, Cloneable and Serializable. Methods have no code, and nothing is verified.
class hierarchy {
 public:
  explicit hierarchy(std::size_t policy_data_size = 0) : space_(policy_data_size) {
    define({.name = "java/lang/Object",
            .methods = {{"toString"}, {"clone", access::protected_}, {"getClass", access::public_ | access::final_}},
            .is_root = true});
    define({.name = "java/lang/Cloneable", .flags = public_interface});
    define({.name = "java/io/Serializable", .flags = public_interface});
  }

  java_class& root() const { return *classes_.front(); }
  /// Each after its supertypes.
  const std::vector<java_class*>& classes() const { return classes_; }

  /// The newest class of this name.
  java_class& named(std::string_view name) const {
    const auto found = std::ranges::find(classes_.rbegin(), classes_.rend(), name, &java_class::name);
    if (found == classes_.rend()) throw std::invalid_argument{concat({"there is no class ", name})};
    return **found;
  }

  std::size_t loader_number(const java_class& type) const {
    const auto is_its_loader = [&](const defining_loader& each) { return &each == type.loader; };
    return static_cast<std::size_t>(std::ranges::find_if(loaders_, is_its_loader) - loaders_.begin());
  }

  java_class& define(const class_sketch& sketch) {
    java_class* super = sketch.super != nullptr || sketch.is_root ? sketch.super : &root();
    if (sketch.loader >= loaders_.size()) loaders_.resize(sketch.loader + 1);
    std::vector<std::uint8_t> bytes = write(sketch, super != nullptr ? super->name : "");
    java_class& type = space_.derive({classfile::parse(bytes), &loaders_[sketch.loader], super, sketch.interfaces});
    type.owned_bytes = std::move(bytes);
    return *classes_.emplace_back(&type);
  }

  java_class& primitive(char kind) { return space_.make_primitive(kind); }

  java_class& array_of(java_class& component) {
    if (component.array_type == nullptr) {
      component.array_type = classes_.emplace_back(&space_.make_array(component, root(), {classes_[1], classes_[2]}));
    }
    return *component.array_type;
  }

  /// For a class that no other refers to. A later class may get its address.
  void destroy(java_class& type) {
    std::erase(classes_, &type);
    space_.destroy(type);
  }

 private:
  static std::vector<std::uint8_t> write(const class_sketch& sketch, std::string_view super_name) {
    classfile::class_writer writer{sketch.flags, sketch.name, super_name};
    for (const java_class* each : sketch.interfaces) writer.add_interface(each->name);
    for (const field_sketch& each : sketch.fields) writer.add_field(each.flags, each.name, each.descriptor);
    for (const method_sketch& each : sketch.methods) writer.add_method(each.flags, each.name, each.descriptor);
    return writer.finish();
  }

  std::deque<defining_loader> loaders_;
  class_space space_;
  std::vector<java_class*> classes_;
};

/// The method that a reference to `type.name` resolves to, or null.
inline const method* resolve(const java_class& type, std::string_view name, std::string_view descriptor = "()V") {
  return look_up_method(type, {name, descriptor});
}

}  // namespace polyjvm::testing
