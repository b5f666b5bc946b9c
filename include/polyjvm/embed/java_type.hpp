// Which Java type a C++ type stands for, and how its values get there and back.
#pragma once

#include <algorithm>
#include <boost/hana/fold_left.hpp>
#include <boost/hana/plus.hpp>
#include <boost/hana/string.hpp>
#include <boost/hana/tuple.hpp>
#include <concepts>
#include <optional>
#include <ranges>
#include <vector>

#include "polyjvm/embed/bridge.hpp"
#include "polyjvm/native/primitive.hpp"

namespace polyjvm::embed {

/// For a type `T`: its field `descriptor` (JVMS 4.3.2) as a `hana::string`, `to_java` if the host can pass it, and
/// `from_java` if the host can receive it. `from_java` never allocates in the Java heap, so its slot need be no root.
template <class T>
struct java_type {};

template <class T>
concept passable = requires(context at, const T& value) { java_type<T>::to_java(at, value); };

template <class T>
concept receivable = requires(context at) {
  { java_type<T>::from_java(at, slot{}) } -> std::same_as<T>;
};

/// JVMS 4.3.3
template <class Result, class... Arguments>
inline constexpr std::string_view method_descriptor =
    boost::hana::fold_left(boost::hana::make_tuple(java_type<Arguments>::descriptor..., boost::hana::string_c<')'>,
                                                   java_type<Result>::descriptor),
                           boost::hana::string_c<'('>, boost::hana::plus)
        .c_str();

/// A name that can be a template's argument.
template <std::size_t Size>
struct type_name {
  constexpr type_name(const char (&name)[Size]) { std::copy_n(name, Size, text); }

  constexpr std::string_view view() const { return {text, Size - 1}; }

  char text[Size]{};
};

/// Whether the text has the form of a name that `Class.forName` takes: `java.util.Map$Entry`, `[I`, `[Ldemo.Point;`.
constexpr bool is_class_name(std::string_view name) {
  if (!name.starts_with('[')) return !name.empty() && name.find_first_of(";[/") == std::string_view::npos;
  const std::string_view inner = name.substr(1);
  if (inner.starts_with('[')) return is_class_name(inner);
  if (inner.size() == 1) return std::string_view{"ZBCSIJFD"}.find(inner[0]) != std::string_view::npos;
  return inner.starts_with('L') && inner.ends_with(';') && inner[1] != '[' &&
         is_class_name(inner.substr(1, inner.size() - 2));
}

template <type_name Name>
constexpr auto class_descriptor() {
  constexpr auto slashed = []<std::size_t... Index>(std::index_sequence<Index...>) {
    return boost::hana::string_c<(Name.text[Index] == '.' ? '/' : Name.text[Index])...>;
  }(std::make_index_sequence<Name.view().size()>{});
  if constexpr (Name.text[0] == '[') {
    return slashed;
  } else {
    return boost::hana::string_c<'L'> + slashed + boost::hana::string_c<';'>;
  }
}

/// Stands for the type of `null` in a descriptor. No class in Java source can have this name.
inline constexpr std::string_view null_descriptor = "Lnull;";

inline ref reference_in(context at, slot bits) { return {at.self, from_slot<reference>(bits)}; }

[[gnu::noinline]] inline ref non_null(context at, slot bits, const char* holder) {
  const ref value = reference_in(at, bits);
  if (!value) throw_java(errors::null_pointer, {"A ", holder, " cannot hold null; use a std::optional"});
  return value;
}

template <>
struct java_type<void> {
  static constexpr auto descriptor = boost::hana::string_c<'V'>;
  static void from_java(context /*at*/, slot /*bits*/) {}
};

template <java_primitive T>
struct java_type<T> {
  static constexpr auto descriptor = boost::hana::string_c<primitive_kind<T>>;
  static T to_java(context /*at*/, T value) { return value; }
  static T from_java(context /*at*/, slot bits) { return from_slot<T>(bits); }
};

template <class T>
concept null_like = std::is_null_pointer_v<T> || std::same_as<T, std::nullopt_t>;

template <null_like T>
struct java_type<T> {
  static constexpr auto descriptor = class_descriptor<"null">();
  static ref to_java(context /*at*/, T /*value*/) { return nullptr; }
};

template <class T>
concept text_like = !null_like<T> && std::convertible_to<const T&, std::string_view>;

template <text_like T>
struct java_type<T> {
  static constexpr auto descriptor = class_descriptor<"java.lang.String">();

  static ref to_java(context at, const T& text) {
    if constexpr (std::is_pointer_v<T>) {
      if (text == nullptr) return nullptr;
    }
    return at.vm.make_string(at.self, text);
  }

  static std::string from_java(context at, slot bits) {
    return at.vm.read_string(at.self, non_null(at, bits, "std::string"));
  }
};

template <char Kind>
constexpr auto box_descriptor() {
  if constexpr (Kind == 'Z') return class_descriptor<"java.lang.Boolean">();
  if constexpr (Kind == 'B') return class_descriptor<"java.lang.Byte">();
  if constexpr (Kind == 'C') return class_descriptor<"java.lang.Character">();
  if constexpr (Kind == 'S') return class_descriptor<"java.lang.Short">();
  if constexpr (Kind == 'I') return class_descriptor<"java.lang.Integer">();
  if constexpr (Kind == 'J') return class_descriptor<"java.lang.Long">();
  if constexpr (Kind == 'F') return class_descriptor<"java.lang.Float">();
  if constexpr (Kind == 'D') return class_descriptor<"java.lang.Double">();
}

/// A primitive's box, or null.
template <java_primitive T>
struct java_type<std::optional<T>> {
  static constexpr auto descriptor = box_descriptor<primitive_kind<T>>();

  static ref to_java(context at, std::optional<T> value) {
    return value ? at.vm.make_box(at.self, primitive_kind<T>, to_slot(*value)) : nullptr;
  }

  static std::optional<T> from_java(context at, slot bits) {
    const ref box = reference_in(at, bits);
    return box ? std::optional{box.get<T>(sizeof(object))} : std::nullopt;
  }
};

template <class T>
  requires(passable<T> && !java_primitive<T>)
struct java_type<std::optional<T>> {
  static constexpr auto descriptor = java_type<T>::descriptor;

  static ref to_java(context at, const std::optional<T>& value) {
    return value ? java_type<T>::to_java(at, *value) : nullptr;
  }

  static std::optional<T> from_java(context at, slot bits)
    requires receivable<T>
  {
    if (from_slot<reference>(bits) == reference::null) return std::nullopt;
    return java_type<T>::from_java(at, bits);
  }
};

/// C++ holds raw bytes unsigned, so as elements of an array these two count as Java's `byte`.
template <class T>
using element_type = std::conditional_t<std::same_as<T, std::uint8_t> || std::same_as<T, std::byte>, std::int8_t, T>;

template <class T>
concept array_like =
    !text_like<T> && std::ranges::sized_range<const T> && passable<element_type<std::ranges::range_value_t<T>>>;

/// Any range that knows its size goes to Java as a new array, and an array comes back as a vector.
template <array_like T>
struct java_type<T> {
  using value_type = std::ranges::range_value_t<T>;
  using element = element_type<value_type>;

  static constexpr auto descriptor = boost::hana::string_c<'['> + java_type<element>::descriptor;

  static ref to_java(context at, const T& values) {
    const ref array = at.vm.make_array(at.self, descriptor.c_str(), std::ranges::size(values));
    if constexpr (java_primitive<element>) {
      std::copy_n(std::ranges::begin(values), array.length(), array.elements<value_type>().data());
    } else {
      for (std::int32_t index = 0; const value_type& each : values) {
        const handle_scope scope{at.self};
        const ref value = java_type<element>::to_java(at, each);
        if (value && !is_subtype(value.type(), *array.type().component)) throw_java(errors::array_store);
        array.set_at(index++, value);
      }
    }
    return array;
  }

  static std::vector<value_type> from_java(context at, slot bits)
    requires receivable<element>
  {
    const ref array = non_null(at, bits, "std::vector");
    if constexpr (java_primitive<element>) {
      const std::span<const value_type> values = array.elements<const value_type>();
      return std::vector<value_type>(values.begin(), values.end());
    } else {
      std::vector<value_type> values;
      values.reserve(static_cast<std::size_t>(array.length()));
      for (const reference each : array.elements<const reference>()) {
        const handle_scope scope{at.self};
        values.push_back(java_type<element>::from_java(at, to_slot(each)));
      }
      return values;
    }
  }
};

}  // namespace polyjvm::embed
