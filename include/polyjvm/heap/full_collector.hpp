// The full collection, of a heap whose young generation is empty: marks the old objects and the classes, unloads the
// dead classes, and slides the live objects together.
//
// The mark bitmap has a bit for every word of a live object. An object's new place is then the number of bits before
// its own, so moving needs no room in the header and only one pass over the heap.
#pragma once

#include <bit>
#include <cstring>
#include <vector>

#include "polyjvm/heap/roots.hpp"
#include "polyjvm/heap/tracing.hpp"

namespace polyjvm {

class full_collector {
 public:
  full_collector(generations& heap, bool clears_soft)
      : heap_(heap),
        first_(static_cast<std::uint32_t>(reference_to(reinterpret_cast<object*>(heap.old.begin)))),
        words_(heap.old.used() / region::object_alignment),
        bits_(words_ / 64 + 1),
        references_(heap, clears_soft) {}

  void run(root_set& roots) {
    for (java_class* each : heap_.classes.classes()) each->is_marked = false;
    for (java_class* each : heap_.classes.classes()) {
      if (each->is_permanent) mark(each);
    }
    keep_alive(heap_.pending_references);
    roots.visit_roots([&](reference& root) { keep_alive(root); });
    drain();
    references_.process(*this);

    count_live_words();
    unload_classes(roots);
    const auto move = [&](reference& root) { update(root); };
    roots.visit_roots(move);
    roots.sweep_weak_roots([&](reference& root) { return survives(root) && (update(root), true); }, false);
    update(heap_.pending_references);
    for (java_class* each : heap_.classes.classes()) for_each_class_reference(*each, move);
    compact();
    for (java_class* each : dead_classes_) heap_.classes.destroy(*each);
  }

  [[gnu::always_inline]] void keep_alive(reference& slot) {
    if (slot != reference::null && !survives(slot)) mark(*object::at(heap_.base, slot));
  }

  bool survives(reference slot) const {
    const std::size_t word = word_of(slot);
    if (word >= words_) return java_class::of_mirror(object::at(heap_.base, slot)).is_marked;
    return (bits_[word / 64] >> word % 64 & 1) != 0;
  }

  [[gnu::noinline]] void drain() {
    while (!unscanned_.empty()) {
      object& next = *unscanned_.back();
      unscanned_.pop_back();
      if (generations::is_mirror(&next)) {
        scan(java_class::of_mirror(&next));
        continue;
      }
      const java_class& type = next.type();
      for_each_reference(next, type, [&](reference& slot) { keep_alive(slot); });
      if (type.strength != referent_strength::none && !references_.discover(next, type.strength)) {
        keep_alive(next.reference_at(heap_.known.referent));
      }
    }
  }

 private:
  /// Beyond `words_` for null and for mirrors.
  std::size_t word_of(reference target) const { return static_cast<std::size_t>(target) - first_; }

  [[gnu::noinline]] void mark(java_class* type) {
    if (type == nullptr || type->is_marked) return;
    type->is_marked = true;
    unscanned_.push_back(type->mirror());
  }

  [[gnu::noinline]] void mark(object& target) {
    if (generations::is_mirror(&target)) return mark(&java_class::of_mirror(&target));
    java_class& type = target.type();
    if (!type.is_marked) mark(&type);
    std::size_t word = word_of(reference_to(&target));
    for (std::size_t left = size_of(target, type) / region::object_alignment; left > 0;) {
      const std::size_t count = std::min(left, 64 - word % 64);
      bits_[word / 64] |= ~std::uint64_t{0} >> (64 - count) << word % 64;
      word += count;
      left -= count;
    }
    if (type.element_kind == 'L' || !type.reference_offsets.empty()) unscanned_.push_back(&target);
  }

  void for_each_class_reference(java_class& type, root_visitor visit) const {
    if (!type.is_marked) return;
    for_each_mirror_reference(type, heap_.known, visit);
    for (reference* constant : type.constants) visit(*constant);
  }

  void scan(java_class& type) {
    for_each_class_reference(type, [&](reference& slot) { keep_alive(slot); });
    for (java_class* each : {type.super, type.component, type.array_type.load(), type.nest_host.load()}) mark(each);
    for (java_class* each : type.interfaces) mark(each);
  }

  void unload_classes(root_set& roots) {
    for (java_class* each : heap_.classes.classes()) {
      if (!each->is_marked) dead_classes_.push_back(each);
    }
    if (!dead_classes_.empty()) roots.unload(dead_classes_);
  }

  void count_live_words() {
    live_before_.resize(bits_.size());
    std::uint32_t total = 0;
    for (std::size_t block = 0; block < bits_.size(); ++block) {
      live_before_[block] = total;
      if (total == block * 64) unmoved_words_ = total;
      total += static_cast<std::uint32_t>(std::popcount(bits_[block]));
    }
  }

  [[gnu::always_inline]] void update(reference& slot) const {
    const std::size_t word = word_of(slot);
    if (word >= words_ || word < unmoved_words_) return;
    const std::uint64_t earlier = bits_[word / 64] & ((std::uint64_t{1} << word % 64) - 1);
    slot = reference{first_ + live_before_[word / 64] + static_cast<std::uint32_t>(std::popcount(earlier))};
  }

  void compact() {
    old_space& old = heap_.old;
    std::byte* const former_top = std::exchange(old.top, old.begin);
    for (std::size_t word = 0; word < words_;) {
      const std::uint64_t later = bits_[word / 64] >> word % 64;
      if ((later & 1) == 0) {
        word += later == 0 ? 64 - word % 64 : static_cast<std::size_t>(std::countr_zero(later));
        continue;
      }
      object& next = *reinterpret_cast<object*>(old.begin + word * region::object_alignment);
      const java_class& type = next.type();
      const std::size_t size = size_of(next, type);
      for_each_reference(next, type, [&](reference& slot) { update(slot); });
      if (type.strength != referent_strength::none) update(next.reference_at(heap_.known.referent));
      if (object* moved = old.place(size); moved != &next) std::memmove(moved, &next, size);
      word += size / region::object_alignment;
    }
    const auto page_end = [](std::byte* address) {
      return region::base_of(address) + align_up(region::offset_of(address), page_size());
    };
    std::fill(old.top, page_end(old.top), std::byte{});
    discard_pages(old.top, page_end(former_top));
  }

  generations& heap_;
  std::uint32_t first_;
  std::size_t words_;
  std::size_t unmoved_words_ = 0;
  std::vector<std::uint64_t> bits_;
  std::vector<std::uint32_t> live_before_;  // for each word of `bits_`
  std::vector<object*> unscanned_;
  std::vector<java_class*> dead_classes_;
  discovered_references references_;
};

}  // namespace polyjvm
