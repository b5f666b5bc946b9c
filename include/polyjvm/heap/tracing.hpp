// Following references, and deciding the fate of `java.lang.ref.Reference` objects, for both collectors.
#pragma once

#include <vector>

#include "polyjvm/heap/spaces.hpp"

namespace polyjvm {

/// The strong references of an object; for a mirror, those of Class's own fields. A referent is not among them.
template <class Visitor>
[[gnu::always_inline]] inline void for_each_reference(object& holder, const java_class& type, Visitor&& visit) {
  if (type.element_kind == 'L') {
    for (reference& element : holder.elements<reference>()) visit(element);
  } else {
    for (const std::uint32_t offset : type.reference_offsets) visit(holder.reference_at(offset));
  }
}

template <class Visitor>
void for_each_mirror_reference(java_class& type, const well_known& known, Visitor&& visit) {
  for_each_reference(*type.mirror(), *known.class_, visit);
  for (const std::uint32_t offset : type.static_reference_offsets) visit(type.mirror()->reference_at(offset));
}

/// The Reference objects that a collection has met, until it knows whether their referents live.
class discovered_references {
 public:
  discovered_references(generations& heap, bool clears_soft) : heap_(heap), clears_soft_(clears_soft) {}

  /// False if the referent counts as strong.
  bool discover(object& holder, referent_strength strength) {
    if (strength == referent_strength::soft && !clears_soft_) return false;
    // A final reference keeps its referent once it is pending, which `next` marks.
    if (strength == referent_strength::final_ && holder.follow(heap_.known.reference_next) != nullptr) return false;
    if (holder.follow(heap_.known.referent) == nullptr) return false;
    list_of(strength).push_back(&holder);
    return true;
  }

  /// `collector` has `survives(reference&)`, `keep_alive(reference&)` and `drain()`.
  void process(auto& collector) {
    const auto is_dead = [&](object* holder) { return !collector.survives(referent_of(holder)); };
    const auto clear_dead = [&](std::vector<object*>& list) {
      for (object* holder : std::exchange(list, {})) {
        if (!is_dead(holder)) continue;
        referent_of(holder) = reference::null;
        make_pending(holder);
      }
    };
    clear_dead(weak_);
    while (!final_.empty()) {
      std::vector<object*> finalizable = std::exchange(final_, {});
      std::erase_if(finalizable, std::not_fn(is_dead));
      for (object* holder : finalizable) {
        collector.keep_alive(referent_of(holder));
        holder->set(heap_.known.reference_next, reference_to(holder));
        make_pending(holder);
      }
      collector.drain();
    }
    clear_dead(weak_);  // those that only finalizable objects reach
    clear_dead(phantom_);
  }

 private:
  std::vector<object*>& list_of(referent_strength strength) {
    if (strength == referent_strength::final_) return final_;
    return strength == referent_strength::phantom ? phantom_ : weak_;
  }

  reference& referent_of(object* holder) const { return holder->reference_at(heap_.known.referent); }

  void make_pending(object* holder) {
    holder->set(heap_.known.reference_discovered, std::exchange(heap_.pending_references, reference_to(holder)));
  }

  generations& heap_;
  bool clears_soft_;
  std::vector<object*> weak_;
  std::vector<object*> final_;
  std::vector<object*> phantom_;
};

}  // namespace polyjvm
