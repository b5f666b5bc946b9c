// Lays out ops, links branches, and fuses runs.
#pragma once

#include <vector>

#include "polyjvm/interpreter/op_table.hpp"
#include "polyjvm/interpreter/translation.hpp"

namespace polyjvm::interpreter {

enum class label : std::int32_t { none = -1 };

/// The branch that is taken exactly when this one is not.
constexpr op_key negated(op_key branch) {
  const int condition = static_cast<int>(branch.group) - static_cast<int>(family::if_equal);
  const bool can_be_nan =
      branch.variant == std::uint8_t(value_type::f32) || branch.variant == std::uint8_t(value_type::f64);
  const int opposite = condition >= 6 ? condition - 4 : can_be_nan && condition >= 2 ? condition + 4 : condition ^ 1;
  branch.group = static_cast<family>(static_cast<int>(family::if_equal) + opposite);
  return branch;
}

constexpr bool is_branch(family group) { return group >= family::if_equal && group <= family::unless_less_equal; }

class assembler {
 public:
  explicit assembler(const op_table& ops) : ops_(ops) {}

  void reset() {
    size_ = fixed_before_ = 0;
    emitted_.clear();
    labels_.clear();
    links_.clear();
  }

  std::uint32_t position() const { return size_; }
  std::size_t op_count() const { return emitted_.size(); }
  const op_table& ops() const { return ops_; }

  template <class T>
  T& at(std::uint32_t offset) {
    return *offset_by<T>(buffer_.data(), offset);
  }

  /// Returns the op's offset. Its bytes after `c` are zero, and are `extra` more than its size says.
  std::uint32_t emit(op_key key, std::int32_t a, std::int32_t b, std::int32_t c, std::size_t extra = 0) {
    const op_number number = ops_.number_of(key);
    const std::uint32_t offset = size_;
    size_ += static_cast<std::uint32_t>(ops_.description(number).size + align_up(extra, alignof(op)));
    if (size_ > buffer_.size()) buffer_.resize(2 * std::size_t{size_});
    at<op>(offset) = {ops_.handler(number), static_cast<std::int16_t>(a), static_cast<std::int16_t>(b), c};
    std::fill(buffer_.begin() + offset + sizeof(op), buffer_.begin() + size_, std::byte{});
    emitted_.push_back({offset, number});
    return offset;
  }

  void for_each_op(auto visit) const {
    for (const emitted_op& each : emitted_) visit(each.offset, key_of(each));
  }

  label new_label() {
    labels_.push_back(unbound);
    return static_cast<label>(labels_.size() - 1);
  }

  /// Makes the 32 bits at `field` the distance from the op at `from` to `target`.
  void link(std::uint32_t from, std::uint32_t field, label target) { links_.push_back({from, field, target}); }

  void branch(op_key key, std::int32_t a, std::int32_t b, label target) {
    const std::uint32_t offset = emit(key, a, b, 0);
    link(offset, offset + offsetof(op, c), target);
  }

  /// Forbids changing the ops before `offset`, since something refers to their places.
  void fix_before(std::uint32_t offset) { fixed_before_ = std::max(fixed_before_, offset); }

  void bind(label here) {
    drop_jump_to(here);
    offset_of(here) = size_;
    fix_before(size_);
  }

  std::uint32_t& offset_of(label target) { return labels_[static_cast<std::size_t>(target)]; }

  void finish(translation& result, bool fuses) {
    for (const auto& [from, field, target] : links_)
      at<std::int32_t>(field) = static_cast<std::int32_t>(offset_of(target) - from);
    if (fuses) fuse(result);
    result.code.assign(buffer_.begin(), buffer_.begin() + size_);
  }

 private:
  static constexpr std::uint32_t unbound = ~std::uint32_t{0};

  struct emitted_op {
    std::uint32_t offset;
    op_number number;
  };

  struct pending_link {
    std::uint32_t from;
    std::uint32_t field;
    label target;
  };

  op_key key_of(const emitted_op& each) const { return ops_.description(each.number).parts[0]; }

  /// `jump L; L:` becomes nothing, and `if c goto L; jump M; L:` becomes `unless c goto M`.
  void drop_jump_to(label here) {
    if (emitted_.empty() || key_of(emitted_.back()).group != family::jump || emitted_.back().offset < fixed_before_)
      return;
    if (links_.back().target != here) {
      if (emitted_.size() < 2) return;
      emitted_op& before = emitted_.end()[-2];
      if (!is_branch(key_of(before).group) || before.offset < fixed_before_ || links_.end()[-2].target != here) return;
      before.number = ops_.number_of(negated(key_of(before)));
      at<op>(before.offset).handler = ops_.handler(before.number);
      links_.end()[-2].target = links_.back().target;
    }
    size_ = emitted_.back().offset;
    emitted_.pop_back();
    links_.pop_back();
  }

  /// Gives each op the fused handler that leaves the fewest dispatches from there to the end.
  void fuse(translation& result) {
    std::vector<std::uint32_t> dispatches(emitted_.size() + 1);
    for (std::size_t index = emitted_.size(); index-- > 0;) {
      const op_table::run* best = nullptr;
      dispatches[index] = dispatches[index + 1] + 1;
      for (const op_table::run& each : ops_.runs_from(emitted_[index].number)) {
        std::size_t matched = 1;
        while (matched < each.length && index + matched < emitted_.size() &&
               emitted_[index + matched].number == each.parts.at(matched))
          ++matched;
        if (matched < each.length) continue;
        const std::uint32_t with_run = dispatches[index + matched] + 1;
        if (with_run > dispatches[index] ||
            (with_run == dispatches[index] && best != nullptr && best->length > each.length))
          continue;
        dispatches[index] = with_run;
        best = &each;
      }
      if (best == nullptr) continue;
      handler_word& handler = at<op>(emitted_[index].offset).handler;
      result.fused_ops.emplace_back(emitted_[index].offset, std::exchange(handler, ops_.handler(best->number)));
    }
  }

  const op_table& ops_;
  std::vector<std::byte> buffer_;
  std::uint32_t size_ = 0;
  std::uint32_t fixed_before_ = 0;
  std::vector<emitted_op> emitted_;
  std::vector<std::uint32_t> labels_;
  std::vector<pending_link> links_;
};

}  // namespace polyjvm::interpreter
