// The native methods that the host implements.
#pragma once

#include <forward_list>
#include <map>
#include <mutex>

#include "polyjvm/embed/inside/linker.hpp"

namespace polyjvm::embed {

class host_natives {
 public:
  explicit host_natives(bridge& owner) : owner_(owner) {}

  /// The interpreter asks once for each method, perhaps before it is bound, so the answer leads to a cell.
  implementation implementation_of(const method& target) {
    const std::lock_guard lock{mutex_};
    cell& native = cell_of(target);
    return {{thunk, &native}, native.leaf()};
  }

  [[gnu::cold]] void bind(thread& self, const query& wanted, std::unique_ptr<host_function> body) {
    const ref loader = system_loader(self);
    const java_class& type = class_for_name(self, wanted.class_name, loader);
    if (record_of(type).is_trusted) throw_java(errors::illegal_argument, {type.external_name(), " belongs to the JDK"});
    const typed_signature own =
        types_in(wanted.descriptor, [&](std::string_view each) { return host_type(self, each, loader); });
    method_list natives = methods_named(type, to_symbol(wanted.name));
    std::erase_if(natives, [](const method* each) { return !each->is_native(); });

    std::vector<candidate> candidates = loadable(self, natives, [&](const method& each, std::size_t count) {
      return own.parameters.size() == count || (!each.is_static() && own.parameters.size() == count + 1);
    });
    const candidate* chosen = nullptr;
    int best = unfit;
    bool is_ambiguous = false;
    for (candidate& each : candidates) {
      std::vector<static_type>& declared = each.declared.parameters;
      if (declared.size() < own.parameters.size()) declared.insert(declared.begin(), each.target->owner);
      const int rank = rank_of(self, each.declared, own);
      if (rank > best || rank == unfit) continue;
      is_ambiguous = rank == best;
      best = rank;
      chosen = &each;
    }
    if (chosen == nullptr || is_ambiguous) {
      throw_mismatch(concat({is_ambiguous ? "More than one" : "No", " native method fits ",
                             classfile::describe_method(type.name, wanted.name, wanted.descriptor)}),
                     natives);
    }
    const method& target = *chosen->target;
    if (body->leaf != nullptr && (!target.is_static() || target.is_synchronized() || best != 0)) {
      throw_java(errors::illegal_argument,
                 {describe(target), " must be static, not synchronized, and of the leaf's very types"});
    }
    install(*chosen, own, std::move(body));
  }

 private:
  static constexpr std::size_t most_parameters = 255;  // JVMS 4.3.3
  static constexpr int unfit = std::numeric_limits<int>::max();

  struct parameter {
    int position;  // in slots, from the end of the arguments
    passage conversion;
  };

  struct binding {
    bridge* owner;
    std::unique_ptr<host_function> body;
    std::vector<parameter> parameters;
    passage result;
  };

  struct cell {
    const method* target = nullptr;
    std::atomic<const binding*> bound = nullptr;

    shortcut_function leaf() const { return bound != nullptr ? bound.load()->body->leaf : nullptr; }
  };

  cell& cell_of(const method& target) {
    const auto [found, is_new] = cells_.try_emplace(&target);
    if (is_new) found->second.target = &target;
    return found->second;
  }

  /// The number of types that differ. A parameter is never boxed, since that could move the ones before it.
  [[gnu::cold]] static int rank_of(thread& self, const typed_signature& declared, const typed_signature& own) {
    if (fit_of(self, own.result, *declared.result) == fit::none) return unfit;
    int differences = static_cast<int>(own.result != declared.result);
    for (std::size_t index = 0; index < own.parameters.size(); ++index) {
      const java_class& from = *declared.parameters[index];
      const java_class& to = *own.parameters[index];
      if (fit_of(self, &from, to) == fit::none || (from.is_primitive() && !to.is_primitive())) return unfit;
      differences += static_cast<int>(&from != &to);
    }
    return differences;
  }

  [[gnu::cold]] void install(const candidate& chosen, const typed_signature& own, std::unique_ptr<host_function> body) {
    binding made{
        &owner_, std::move(body), std::vector<parameter>(own.parameters.size()), {own.result, *chosen.declared.result}};
    int position = 0;
    for (std::size_t index = own.parameters.size(); index-- > 0;) {
      const static_type declared = chosen.declared.parameters[index];
      position -= classfile::slots_of(declared->kind());
      made.parameters[index] = {position, {declared, *own.parameters[index]}};
    }
    const std::lock_guard lock{mutex_};
    cell& native = cell_of(*chosen.target);
    if (native.leaf() != nullptr)
      throw_java(errors::illegal_argument, {describe(*chosen.target), " is bound to a leaf"});
    native.bound = &bindings_.emplace_front(std::move(made));
  }

  static slot thunk(thread& self, const slot* arguments_end, void* callable) {
    const cell& native = *static_cast<const cell*>(callable);
    const binding* bound = native.bound.load(std::memory_order_acquire);
    if (bound == nullptr) throw_java(errors::unsatisfied_link, {describe(*native.target)});
    std::array<slot, most_parameters> values;  // filled as far as used
    slot* next = values.data();
    for (const parameter& each : bound->parameters) *next++ = each.conversion(self, arguments_end[each.position]);
    return bound->result(self, bound->body->run({*bound->owner, self}, values.data()));
  }

  bridge& owner_;
  std::mutex mutex_;
  std::map<const method*, cell> cells_;
  std::forward_list<binding> bindings_;  // also those that have been replaced, which may still be running
};

}  // namespace polyjvm::embed
