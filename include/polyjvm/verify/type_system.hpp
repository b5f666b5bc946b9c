// The reference types that one class mentions, and how they relate (JVMS 4.10.1.2). Names are numbered once, so types
// compare as integers, and a class is loaded only when its name leaves the answer open.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "polyjvm/classfile/class_file.hpp"
#include "polyjvm/classfile/descriptor.hpp"
#include "polyjvm/verify/hierarchy.hpp"
#include "polyjvm/verify/type.hpp"

namespace polyjvm::verify::detail {

class type_system {
 public:
  /// The element types of primitive arrays take the first numbers, in the order of `classfile::primitive_kinds`.
  static constexpr std::uint32_t primitive_count = 8;
  static constexpr type object{type_kind::reference, primitive_count};

  type_system(const classfile::class_file& file, hierarchy& classes)
      : pool_(file.pool), hierarchy_(classes), classes_(primitive_count), known_(pool_.size()) {
    named("java/lang/Object");
    const class_handle self = classes.verified_class();
    this_type_ = classes.facts_of(self).is_hidden ? add_class(file.name()) : named(file.name());
    classes_[this_type_.number()].handle = self;
    for (class_handle each = superclass_of(self); each != nullptr; each = superclass_of(each)) {
      const std::uint32_t number = named(classes.facts_of(each).name).number();
      if (classes_[number].as_superclass == nullptr) classes_[number].as_superclass = each;
    }
  }

  type this_type() const { return this_type_; }
  type throwable() { return named("java/lang/Throwable"); }

  /// A class or interface.
  [[gnu::noinline]] type named(std::string_view name) {
    std::uint32_t& bits = types_by_name_[name];
    if (bits == 0) bits = add_class(name).bits;
    return type::from_bits(bits);
  }

  type of_class_entry(std::size_t index) {
    if (known_[index] == 0) {
      const std::string_view name = pool_.class_name(index);
      const bool is_own_name = name == classes_[this_type_.number()].name;
      known_[index] = (is_own_name ? this_type_ : name.front() == '[' ? of_descriptor(name) : named(name)).bits;
    }
    return type::from_bits(known_[index]);
  }

  /// The types in the descriptor at `index`: a method's parameters, and last its result (`top` for void) or a field's
  /// type. The next call may move them.
  std::span<const type> of_descriptor_entry(std::size_t index) {
    if (known_[index] == 0) known_[index] = add_descriptor(pool_.utf8(index));
    const auto [start, size] = descriptors_[known_[index] - 1];
    return {descriptor_types_.data() + start, size};
  }

  static constexpr type array_of_primitive(char letter) {
    return {type_kind::reference, static_cast<std::uint32_t>(classfile::primitive_kinds.find(letter)), 1};
  }

  /// How many times an array can be indexed and still give a reference.
  static constexpr std::uint32_t reference_dimensions(type array) {
    return array.dimensions() - (array.number() < primitive_count ? 1 : 0);
  }

  bool is_assignable(type from, type to) {
    if (from == to || to.is(type_kind::top)) return true;
    if (!to.is(type_kind::reference) || !from.is_initialised_reference()) return false;
    return from.is(type_kind::null) || is_reference_assignable(from, to);
  }

  /// The most specific type that both are assignable to, where interfaces count as `Object` (JVMS 4.10.2.2).
  type merge(type left, type right) {
    if (left == right) return left;
    if (!left.is_initialised_reference() || !right.is_initialised_reference()) return type_kind::top;
    if (left.is(type_kind::null)) return right;
    if (right.is(type_kind::null)) return left;
    if (left.dimensions() == right.dimensions() && left.number() > object.number() &&
        right.number() > object.number()) {
      return common_superclass(left, right).with_dimensions(left.dimensions());
    }
    return object.with_dimensions(std::min(reference_dimensions(left), reference_dimensions(right)));
  }

  bool is_named_like_superclass(type owner) const {
    return !owner.is_array() && classes_[owner.number()].as_superclass != nullptr;
  }

  /// Whether a member of the superclass with this type's name is protected and in another package.
  bool is_protected(type owner, classfile::signature member) {
    return hierarchy_.is_protected_in_other_package(classes_[owner.number()].as_superclass, member);
  }

  [[gnu::cold]] std::string describe(type value) const {
    constexpr const char* kinds[] = {"an unusable value",
                                     "int",
                                     "float",
                                     "double",
                                     "long",
                                     "null",
                                     "uninitialised this",
                                     "",
                                     "an uninitialised object",
                                     "half a long or double",
                                     "a return address"};
    if (!value.is(type_kind::reference)) return kinds[static_cast<int>(value.kind())];
    const std::uint32_t number = value.number();
    std::string text =
        classfile::dotted(number < primitive_count ? classfile::primitive_name(classfile::primitive_kinds[number])
                                                   : classes_[number].name);
    for (std::uint32_t count = value.dimensions(); count > 0; --count) text += "[]";
    return text;
  }

 private:
  struct class_entry {
    std::string_view name;
    class_handle handle = nullptr;         // once it is loaded
    class_handle as_superclass = nullptr;  // the verified class's superclass of this name, if any
  };

  struct type_range {
    std::size_t start;
    std::size_t size;
  };

  type add_class(std::string_view name) {
    if (classes_.size() == type::number_limit) throw_java(errors::verify, {"Too many classes to verify, at ", name});
    classes_.push_back({name});
    return {type_kind::reference, static_cast<std::uint32_t>(classes_.size() - 1)};
  }

  [[gnu::noinline]] type of_descriptor(std::string_view descriptor) {
    const auto dimensions = static_cast<std::uint32_t>(descriptor.find_first_not_of('['));
    const std::string_view element = descriptor.substr(dimensions);
    if (element.front() == 'L') return named(classfile::class_name_of(element)).with_dimensions(dimensions);
    return dimensions == 0 ? type::of_primitive(element[0])
                           : array_of_primitive(element[0]).with_dimensions(dimensions);
  }

  [[gnu::noinline]] std::uint32_t add_descriptor(std::string_view descriptor) {
    const std::size_t start = descriptor_types_.size();
    if (descriptor.front() == '(') {
      auto each = classfile::parameters{descriptor}.begin();
      for (; each != std::default_sentinel; ++each) descriptor_types_.push_back(of_descriptor(*each));
      descriptor = each.result();
    }
    descriptor_types_.push_back(of_descriptor(descriptor));
    descriptors_.push_back({start, descriptor_types_.size() - start});
    return static_cast<std::uint32_t>(descriptors_.size());
  }

  /// The class of a reference, or of an array's innermost elements.
  class_handle load(type value) {
    class_entry& entry = classes_[value.number()];
    if (entry.handle == nullptr) entry.handle = hierarchy_.load(entry.name);
    return entry.handle;
  }

  class_handle superclass_of(class_handle handle) { return hierarchy_.facts_of(handle).superclass; }

  std::size_t depth_of(class_handle handle) {
    std::size_t depth = 0;
    for (; handle != nullptr; handle = superclass_of(handle)) ++depth;
    return depth;
  }

  /// Any class may stand for an interface: `invokeinterface` and `aastore` check at run time.
  [[gnu::noinline]] bool is_reference_assignable(type from, type to) {
    if (to.number() < primitive_count || reference_dimensions(from) < to.dimensions()) return false;
    if (to.number() == object.number()) return true;
    if (from.dimensions() > to.dimensions()) {
      const std::string_view name = classes_[to.number()].name;
      return name == "java/lang/Cloneable" || name == "java/io/Serializable";
    }
    const class_handle target = load(to);
    if (hierarchy_.facts_of(target).is_interface) return true;
    class_handle each = load(from);
    while (each != nullptr && each != target) each = superclass_of(each);
    return each != nullptr;
  }

  [[gnu::noinline]] type common_superclass(type left, type right) {
    class_handle first = load(left);
    if (hierarchy_.facts_of(first).is_interface) return object;
    class_handle second = load(right);
    std::size_t first_depth = depth_of(first);
    std::size_t second_depth = depth_of(second);
    for (; first_depth > second_depth; --first_depth) first = superclass_of(first);
    for (; second_depth > first_depth; --second_depth) second = superclass_of(second);
    while (first != second) {
      first = superclass_of(first);
      second = superclass_of(second);
    }
    if (first == load(left)) return left;
    return first == load(right) ? right : inferred(first);
  }

  /// A class that was reached through its subclasses. Its name may mean another class to our loader, so the type is
  /// known by its handle alone.
  type inferred(class_handle handle) {
    const class_facts facts = hierarchy_.facts_of(handle);
    if (facts.superclass == nullptr) return object;
    for (const type each : inferred_) {
      if (load(each) == handle) return each;
    }
    inferred_.push_back(add_class(facts.name));
    classes_.back().handle = handle;
    return inferred_.back();
  }

  const classfile::constant_pool& pool_;
  hierarchy& hierarchy_;
  type this_type_;
  std::vector<class_entry> classes_;
  std::unordered_map<std::string_view, std::uint32_t> types_by_name_;
  std::vector<type> inferred_;
  /// By constant pool index, 0 until asked for: the bits of a class's type, or a descriptor's number counted from 1.
  std::vector<std::uint32_t> known_;
  std::vector<type_range> descriptors_;
  std::vector<type> descriptor_types_;
};

}  // namespace polyjvm::verify::detail
