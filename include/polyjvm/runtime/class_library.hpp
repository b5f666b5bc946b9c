// What the runtime asks of the layer that knows the class library.
#pragma once

#include <span>
#include <string_view>

#include "polyjvm/runtime/implementation.hpp"
#include "polyjvm/runtime/ref.hpp"

namespace polyjvm {

/// A class file and the circumstances of its definition.
struct class_source {
  byte_span bytes{};
  std::string_view name{};  // what the file must call its class; empty for anything
  ref loader{};
  ref protection_domain{};
  ref class_data{};
  java_class* nest_host = nullptr;  // for a hidden class that joins a nest
  bool is_in_image = false;         // the bytes outlive the class, and need no copy
  bool is_trusted = false;          // neither verified nor checked for access
  bool is_hidden = false;
  bool is_weak = false;  // a hidden class that can be unloaded before its loader
};

/// What an `invokedynamic` or a signature polymorphic call is linked to: a static method that takes the site's
/// arguments, and then the appendix unless that is null.
struct linked_call {
  const method* target = nullptr;
  ref appendix{};
};

enum class thread_status : std::uint8_t { runnable, blocked, waiting, timed_waiting };

class class_library {
 public:
  /// Defines the bootstrap loader's class of this name, or returns null if it has none.
  virtual java_class* load_boot_class(thread& self, std::string_view name) = 0;
  /// Fields that the VM adds to this class of the bootstrap loader.
  virtual std::span<const classfile::signature> injected_fields(std::string_view class_name) = 0;
  /// Completes the mirror of a new class, array type or primitive type, before any other thread can see it.
  virtual void class_created(thread& self, java_class& type, const class_source& source) = 0;
  /// Keeps `type` alive for as long as `loader`.
  virtual void retain_class(thread& self, ref loader, java_class& type) = 0;
  virtual bool is_parallel_capable(ref loader) = 0;
  /// Whether the library generated this class to reach other classes' private members.
  virtual bool is_exempt_from_checks(const java_class& superclass) = 0;
  /// Throws IllegalAccessError unless `from`'s module reads `to`'s, and that exports `to`'s package to it.
  virtual void check_module_access(thread& self, const java_class& from, const java_class& to) = 0;
  virtual bool same_module(const java_class& one, const java_class& other) = 0;

  /// The value of a MethodType, MethodHandle or Dynamic constant; a primitive comes boxed.
  virtual ref resolve_constant(thread& self, java_class& caller, std::uint16_t index) = 0;
  virtual linked_call link_call_site(thread& self, java_class& caller, std::uint16_t index) = 0;
  /// Links a call of the signature polymorphic method `declared` with the site's descriptor.
  virtual linked_call link_polymorphic(thread& self, java_class& caller, const method& declared,
                                       std::string_view descriptor) = 0;

  /// Asked once for each method, at its first call. It must not allocate in the heap or call Java.
  virtual implementation implementation_of(const method& target) = 0;
  /// Whether the value of this static final field of an initialised class may be taken as a constant.
  virtual bool is_constant(const field& static_final) = 0;

  virtual void register_finalizer(thread& self, ref target) = 0;
  /// A collection has put references on the pending list.
  virtual void references_pending() = 0;
  virtual void set_thread_status(thread& self, thread_status status) = 0;

 protected:
  ~class_library() = default;
};

}  // namespace polyjvm
