#pragma once

#include <atomic>
#include <mutex>

namespace polyjvm {

/// At most one value of each type, made at the first request and destroyed in the reverse order. Thread-safe, and
/// finding a value takes no lock.
class type_map {
 public:
  type_map() = default;
  type_map(const type_map&) = delete;
  type_map& operator=(const type_map&) = delete;
  ~type_map() {
    while (const node* newest = newest_.load()) {
      newest_ = newest->older;
      delete newest;
    }
  }

  template <class T, class... Arguments>
  T& get(Arguments&... arguments) {
    node* found = find(&key<T>);
    if (found == nullptr) {
      const std::lock_guard lock{mutex_};
      found = find(&key<T>);
      if (found == nullptr) found = add(new holder<T>{arguments...}, &key<T>);
    }
    return static_cast<holder<T>*>(found)->value;
  }

 private:
  template <class T>
  static constexpr char key = 0;

  struct node {
    virtual ~node() = default;
    const void* type = nullptr;
    node* older = nullptr;
  };

  template <class T>
  struct holder final : node {
    explicit holder(auto&... arguments) : value(arguments...) {}
    T value;
  };

  node* find(const void* type) const {
    node* each = newest_.load(std::memory_order_acquire);
    while (each != nullptr && each->type != type) each = each->older;
    return each;
  }

  node* add(node* created, const void* type) {
    created->type = type;
    created->older = newest_;
    newest_ = created;
    return created;
  }

  std::atomic<node*> newest_ = nullptr;
  std::recursive_mutex mutex_;  // a value's constructor may ask for another value
};

}  // namespace polyjvm
