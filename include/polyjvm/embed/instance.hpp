// A Java object in the host's hands.
#pragma once

#include "polyjvm/embed/typed_call.hpp"

namespace polyjvm {

/// An object of the class, interface or array type with this name, or null. It keeps the object alive, and may be
/// copied, used and dropped on any thread. Once its VM has ended, using it throws `vm_exited`.
///
/// Members are looked for in the object's own class. The name matters where the instance is an argument, to pick an
/// overload, and where it is a result, which is checked against it.
template <embed::type_name Name = "java.lang.Object">
class instance : public embed::handle {
  static_assert(embed::is_class_name(Name.view()), "polyjvm: name a class as Class.forName does: java.util.List, [I");

 public:
  static constexpr std::string_view class_name = Name.view();

  instance() = default;
  instance(std::nullptr_t) {}
  instance(const handle& any)
    requires(Name.view() == "java.lang.Object")
      : handle(any) {}

  template <class Result = void, class... Arguments>
  Result call(std::string_view method_name, const Arguments&... values) const {
    return embed::perform_named<Result>(vm(), embed::use::call, {}, method_name, *this, values...);
  }

  template <class T>
  T get(std::string_view field_name) const {
    return embed::perform_named<T>(vm(), embed::use::get, {}, field_name, *this);
  }

  template <class T>
  void set(std::string_view field_name, const T& value) const {
    embed::perform_named<void>(vm(), embed::use::set, {}, field_name, *this, value);
  }

  /// The object as another `instance`, a string, a vector or an unboxed primitive. Throws a ClassCastException if it is
  /// no such thing.
  template <class T>
  T as() const {
    if constexpr (std::derived_from<T, handle> || std::is_convertible_v<std::nullopt_t, T>) {
      if (!*this) return {};
    }
    return embed::perform_named<T>(vm(), embed::use::convert, {}, {}, instance<>{*this});
  }

  /// Java's `==`.
  bool is_same(const handle& other) const {
    if (owner() != other.owner()) return false;
    bool result = true;
    if (*this) vm().enter([&](thread& self) { result = in({vm(), self}) == other.in({vm(), self}); });
    return result;
  }

 private:
  friend embed::java_type<instance>;

  instance(embed::bridge& vm, ref target) : handle(vm, target) {}

  embed::bridge& vm() const {
    if (!*this) throw java_throwable{"java.lang.NullPointerException", concat({"The ", class_name, " is null"})};
    return *owner();
  }
};

template <embed::type_name Name>
struct embed::java_type<instance<Name>> {
  static constexpr auto descriptor = class_descriptor<Name>();
  static ref to_java(context at, const instance<Name>& value) { return value.in(at); }
  static instance<Name> from_java(context at, slot bits) { return {at.vm, reference_in(at, bits)}; }
};

}  // namespace polyjvm
