// A member that the host has named, resolved, and its use. As through JNI, no access is checked.
#pragma once

#include "polyjvm/embed/inside/passage.hpp"

namespace polyjvm::embed {

struct member_link {
  use purpose = use::convert;
  const member* target = nullptr;
  const call* site = nullptr;       // if the method can be overridden
  std::vector<passage> parameters;  // with the receiver
  passage result;

  slot perform(thread& self, std::span<argument> values) const {
    for (std::size_t index = 0; index < values.size(); ++index) parameters[index].apply(self, values[index]);
    if (has_receiver(purpose) && values[0].bits() == 0)
      throw_java(errors::null_pointer, {"The receiver of ", target->name, " is null"});
    if (purpose != use::convert && !has_receiver(purpose)) initialise(self, *target->owner);
    const bool is_call = purpose == use::call || purpose == use::call_static;
    return result(self,
                  is_call ? self.vm.executor->invoke(self, selected(self, values), values) : access(self, values));
  }

 private:
  static object& object_in(const thread& self, const argument& value) {
    return *object::at(self.base, from_slot<reference>(value.bits()));
  }

  const method& selected(thread& self, std::span<const argument> values) const {
    if (site == nullptr) return static_cast<const method&>(*target);
    const java_class& receiver = object_in(self, values[0]).type();
    const method* found = self.vm.executor->select(*site, receiver);
    if (found == nullptr) throw_selection_error(receiver, *site);
    return *found;
  }

  [[gnu::noinline]] slot access(thread& self, std::span<const argument> values) const {
    if (purpose == use::convert) return values[0].bits();
    if (purpose == use::construct) return construct_with(self, values);
    const auto& variable = static_cast<const field&>(*target);
    object& holder = has_receiver(purpose) ? object_in(self, values[0]) : *variable.owner->mirror();
    std::byte* place = holder.address(variable.offset);
    const char bits_kind = variable.kind == 'L' ? 'I' : variable.kind;
    static_assert(sizeof(reference) == sizeof(std::int32_t));
    slot bits = 0;
    order_if_volatile(variable);
    if (purpose == use::get || purpose == use::get_static) {
      bits = jdk::reflect::load_primitive(bits_kind, place).bits;
    } else if (variable.kind == 'L') {
      holder.set(variable.offset, from_slot<reference>(values.back().bits()));
    } else {
      jdk::reflect::store_primitive({variable.kind, values.back().bits()}, place);
    }
    order_if_volatile(variable);
    return bits;
  }

  static void order_if_volatile(const field& variable) {
    if (variable.is_volatile()) std::atomic_thread_fence(std::memory_order_seq_cst);
  }

  slot construct_with(thread& self, std::span<const argument> values) const {
    const ref made = new_object(self, *target->owner);
    std::vector<argument> all{made};
    all.insert(all.end(), values.begin(), values.end());
    self.vm.executor->invoke(self, static_cast<const method&>(*target), all);
    return to_slot(made.value());
  }
};

}  // namespace polyjvm::embed
