// Choosing among the methods of one name, much as a compiler does (JLS 15.12.2).
#pragma once

#include "polyjvm/embed/inside/passage.hpp"

namespace polyjvm::embed {

using method_list = std::vector<const method*>;

struct candidate {
  const method* target;
  typed_signature declared;
};

inline std::string_view parameter_text(std::string_view descriptor) {
  return descriptor.substr(0, descriptor.size() - classfile::return_type(descriptor).size());
}

/// Those that the class declares or inherits, without those that they override.
[[gnu::cold]] inline method_list methods_named(const java_class& type, std::string_view name) {
  method_list found;
  const auto gather = [&](const java_class& owner) {
    for (const method& each : owner.methods) {
      const bool is_inherited = name != "<init>" && !(owner.is_interface() && !each.is_virtual());
      if (each.name != name || (&owner != &type && !is_inherited)) continue;
      const auto earlier = std::ranges::find(found, parameter_text(each.descriptor),
                                             [](const method* other) { return parameter_text(other->descriptor); });
      if (earlier == found.end()) {
        found.push_back(&each);
      } else if ((*earlier)->owner == &owner && (*earlier)->has(access::synthetic)) {
        *earlier = &each;  // a bridge gives way to the method that it leads to
      }
    }
  };
  for (const java_class* each = &type; each != nullptr; each = each->super) gather(*each);
  for (auto each = type.all_interfaces.rbegin(); each != type.all_interfaces.rend(); ++each) gather(**each);
  return found;
}

/// Those whose number of parameters suits, and whose types can be loaded: one overload may need a library that is
/// absent.
[[gnu::cold]] inline std::vector<candidate> loadable(thread& self, const method_list& methods,
                                                     function_ref<bool(const method&, std::size_t)> suits) {
  std::vector<candidate> result;
  for (const method* each : methods) {
    std::size_t count = 0;
    for ([[maybe_unused]] const std::string_view parameter : classfile::parameters{each->descriptor}) ++count;
    if (!suits(*each, count)) continue;
    const ref failure = catch_java(self, [&] { result.push_back({each, declared_types(self, *each)}); });
    if (failure && (methods.size() == 1 || !is_instance_of(failure, errors::no_class_definition, self.vm))) {
      throw_object(self, failure);
    }
  }
  return result;
}

/// The worst fit of any argument. Only an `instance<>`, which says nothing of its class, may be cast.
[[gnu::cold]] inline fit fit_of(thread& self, std::span<const static_type> given, std::span<const static_type> wanted) {
  fit worst = fit::subtyping;
  for (std::size_t index = 0; index < given.size(); ++index) {
    const fit quality = fit_of(self, given[index], *wanted[index]);
    worst = std::max(worst, quality == fit::cast && given[index] != self.vm.known.object ? fit::none : quality);
  }
  return worst;
}

[[noreturn, gnu::cold]] inline void throw_mismatch(std::string_view problem, const method_list& methods) {
  std::string message = concat({problem, methods.empty() ? "" : ". The candidates are:"});
  for (const method* each : methods) message += concat({"\n  ", each->is_static() ? "static " : "", describe(*each)});
  throw_java(errors::no_such_method, {message});
}

/// The most specific of those that fit best, or null if none fits or no one is. Code outside the class sees only the
/// public ones, so they come first.
[[gnu::cold]] inline const candidate* choose_overload(thread& self, const std::vector<candidate>& all,
                                                      std::span<const static_type> given, bool& is_ambiguous) {
  for (const bool is_public : {true, false}) {
    for (const fit quality : {fit::subtyping, fit::boxing, fit::cast}) {
      const auto applies = [&](const candidate& each) {
        return each.target->is_public() == is_public && fit_of(self, given, each.declared.parameters) == quality;
      };
      int count = 0;
      for (const candidate& each : all) {
        if (!applies(each)) continue;
        const auto yields = [&](const candidate& other) {
          return !applies(other) || fit_of(self, each.declared.parameters, other.declared.parameters) == fit::subtyping;
        };
        if (std::ranges::all_of(all, yields)) return &each;
        ++count;
      }
      is_ambiguous = count > 0;
      if (is_ambiguous) return nullptr;
    }
  }
  return nullptr;
}

}  // namespace polyjvm::embed
