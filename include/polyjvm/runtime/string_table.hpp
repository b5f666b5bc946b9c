// The interned strings, held weakly.
#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <mutex>

#include "polyjvm/heap/heap.hpp"

namespace polyjvm {

/// The content of a java.lang.String, for immediate use.
struct string_content {
  string_content(const object& string, const well_known& known)
      : bytes(string.follow(known.string_value)->elements<const std::uint8_t>()),
        is_latin1(string.get<std::uint8_t>(known.string_coder) == 0) {}

  std::size_t size() const { return is_latin1 ? bytes.size() : bytes.size() / 2; }
  std::u16string_view utf16() const { return {reinterpret_cast<const char16_t*>(bytes.data()), bytes.size() / 2}; }
  bool operator==(const string_content& other) const {
    return is_latin1 == other.is_latin1 && as_text(bytes) == as_text(other.bytes);
  }

  byte_span bytes;
  bool is_latin1;
};

class string_table {
 public:
  string_table(std::byte* base, const well_known& known)
      : young_(0, {}, same_text{base, &known}), old_(0, {}, young_.key_eq()) {}

  /// The interned string with the same text, which is `string` itself if there was none.
  reference intern(const object& string) {
    const string_content content{string, *young_.key_eq().known};
    const entry wanted{reference_to(&string), hash_text(as_text(content.bytes))};
    const std::lock_guard lock{mutex_};
    const auto found = old_.find(wanted);
    return found != old_.end() ? found->string : young_.insert(wanted).first->string;
  }

  void sweep(const heap& objects, survival_test survives, bool young_only) {
    boost::unordered::erase_if(young_only ? young_ : old_, [&](const entry& each) {
      if (!survives(each.string)) return true;
      return young_only && !objects.is_young(each.string) && old_.insert(each).second;
    });
  }

 private:
  struct entry {
    mutable reference string;
    std::uint32_t hash;
  };

  struct stored_hash {
    std::size_t operator()(const entry& each) const { return each.hash; }
  };

  struct same_text {
    std::byte* base;
    const well_known* known;

    bool operator()(const entry& one, const entry& other) const {
      return one.hash == other.hash && string_content{*object::at(base, one.string), *known} ==
                                           string_content{*object::at(base, other.string), *known};
    }
  };

  // Two sets, so that a young collection need not look at the old strings.
  boost::unordered_flat_set<entry, stored_hash, same_text> young_;
  boost::unordered_flat_set<entry, stored_hash, same_text> old_;
  std::mutex mutex_;
};

}  // namespace polyjvm
