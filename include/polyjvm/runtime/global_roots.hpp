#pragma once

#include <deque>
#include <mutex>
#include <vector>

#include "polyjvm/runtime/ref.hpp"

namespace polyjvm {

/// References that outlive any native call and belong to no thread. Read one with `ref{self, *cell}`.
class global_roots {
 public:
  reference* add(ref target) {
    const std::lock_guard lock{mutex_};
    if (free_.empty()) return &cells_.emplace_back(target.value());
    reference* cell = free_.back();
    free_.pop_back();
    *cell = target.value();
    return cell;
  }

  /// Only from a running thread, or one that collects.
  void remove(reference* cell) {
    const std::lock_guard lock{mutex_};
    *cell = reference::null;
    free_.push_back(cell);
  }

  std::deque<reference>& cells() { return cells_; }

 private:
  std::mutex mutex_;
  std::deque<reference> cells_;
  std::vector<reference*> free_;
};

}  // namespace polyjvm
