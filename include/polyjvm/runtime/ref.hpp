// How C++ code holds a Java object.
#pragma once

#include <span>
#include <string_view>
#include <type_traits>

#include "polyjvm/classfile/error.hpp"
#include "polyjvm/runtime/thread.hpp"

namespace polyjvm {

/// A field of `type` or a superclass, by its name alone, or null.
[[gnu::noinline]] inline const field* find_field(const java_class& type, std::string_view name) {
  for (const java_class* each = &type; each != nullptr; each = each->super) {
    for (const field& declared : each->fields) {
      if (declared.name == name) return &declared;
    }
  }
  return nullptr;
}

[[gnu::noinline]] inline const field& field_named(const java_class& type, std::string_view name) {
  const field* found = find_field(type, name);
  if (found == nullptr) throw_java(errors::no_such_field, {type.external_name(), ".", name});
  return *found;
}

/// A reference that the collector knows and keeps up to date, so that no native can forget a root. It is a plain
/// value, good on its own thread until the enclosing `handle_scope` ends; every native runs in one.
/// Using a null `ref` throws NullPointerException.
class ref {
 public:
  ref() = default;
  ref(std::nullptr_t) {}

  [[gnu::noinline]] ref(thread& self, reference target) : self_(&self) {
    if (target == reference::null) return;
    if (self.handle_count == self.handles.size()) self.handles.emplace_back();
    reference& cell = self.handles[self.handle_count++];
    cell = target;
    cell_ = &cell;
  }

  ref(thread& self, const object* target) : ref(self, reference_to(target)) {}
  /// The class's mirror.
  ref(thread& self, const java_class& type) : ref(self, type.mirror()) {}

  /// For a place that is a root already, and whose value stays the same object.
  static ref borrow(thread& self, const void* root) {
    ref result;
    result.self_ = &self;
    if (load<reference>(root) != reference::null) result.cell_ = root;
    return result;
  }

  explicit operator bool() const { return cell_ != nullptr; }
  bool operator==(const ref& other) const { return value() == other.value(); }

  /// These two go stale when the thread next allocates, calls Java or blocks.
  reference value() const { return cell_ != nullptr ? load<reference>(cell_) : reference::null; }
  [[gnu::noinline]] object& raw() const {
    if (cell_ == nullptr) throw_java(errors::null_pointer);
    return *offset_by<object>(self_->base, static_cast<std::ptrdiff_t>(region::offset_of(value())));
  }

  java_class& type() const { return raw().type(); }
  /// The class that this mirror stands for.
  java_class& as_class() const { return java_class::of_mirror(&raw()); }

  /// A field, by its offset or its name. `T` is `ref`, a primitive, or a pointer that a `long` field holds.
  template <class T>
  T get(std::size_t offset) const {
    if constexpr (std::is_same_v<T, ref>) {
      const auto target = raw().get<reference>(offset);
      return ref{*self_, target};
    } else {
      return raw().get<T>(offset);
    }
  }

  template <class T>
  void set(std::size_t offset, T value) const {
    if constexpr (std::is_convertible_v<T, ref>) {
      raw().set(offset, ref{value}.value());
    } else {
      raw().set(offset, value);
    }
  }

  template <class T>
  T get(std::string_view name) const {
    return get<T>(offset_of(name, size_in_field<T>));
  }

  template <class T>
  void set(std::string_view name, T value) const {
    set(offset_of(name, size_in_field<T>), value);
  }

  std::int32_t length() const { return raw().length(); }

  /// The elements of a primitive array. Like `raw()`, the span is only for immediate use.
  template <class T>
  std::span<T> elements() const {
    return raw().elements<T>();
  }

  /// An element of an array of references. The index is checked, the type of `value` is not.
  ref at(std::int32_t index) const { return get<ref>(element_offset(index)); }
  void set_at(std::int32_t index, ref value) const { set(element_offset(index), value); }

 private:
  template <class T>
  static constexpr std::size_t size_in_field = std::is_convertible_v<T, ref> ? sizeof(reference) : sizeof(T);

  [[gnu::noinline]] std::size_t offset_of(std::string_view name, std::size_t size) const {
    const field& found = field_named(type(), name);
    if (found.is_static() || size_of_kind(found.kind) != size) throw_java(errors::internal, {"wrong type for ", name});
    return found.offset;
  }

  [[gnu::noinline]] std::size_t element_offset(std::int32_t index) const {
    if (index < 0 || index >= length()) {
      throw_java(errors::array_index, {"Index ", index, " out of bounds for length ", length()});
    }
    return object::elements_offset + static_cast<std::size_t>(index) * sizeof(reference);
  }

  thread* self_ = nullptr;
  const void* cell_ = nullptr;
};

/// Frees the `ref`s made during its life. A loop that makes many can open one for each round.
class handle_scope {
 public:
  explicit handle_scope(thread& self) : self_(self), count_(self.handle_count) {}
  handle_scope(const handle_scope&) = delete;
  handle_scope& operator=(const handle_scope&) = delete;
  ~handle_scope() { self_.handle_count = count_; }

 private:
  thread& self_;
  std::size_t count_;
};

template <class T>
T get_static(thread& self, const java_class& type, std::string_view name) {
  const field& found = field_named(type, name);
  return ref{self, *found.owner}.get<T>(found.offset);
}

template <class T>
void set_static(thread& self, const java_class& type, std::string_view name, T value) {
  const field& found = field_named(type, name);
  ref{self, *found.owner}.set(found.offset, value);
}

[[noreturn]] inline void throw_object(thread& self, ref throwable) {
  self.pending = throwable.value();
  throw java_exception{};
}

}  // namespace polyjvm
