// Saves all that a dispatch policy is asked in a run, in order, so that another can be asked the same with no JDK.
#pragma once

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <stdexcept>

#include "polyjvm/dispatch/recording_format.hpp"
#include "polyjvm/runtime/observer.hpp"

namespace polyjvm::observe {

class recorder final : public policy {
  using tag = dispatch::recording_format::tag;

 public:
  static constexpr std::size_t smallest_limit = 1024;

  /// The file never grows beyond `limit` bytes. Throws `std::runtime_error` if it cannot be created.
  [[gnu::cold]] recorder(std::string path, std::size_t limit)
      : path_(std::move(path)), file_(std::fopen(path_.c_str(), "we")), room_(std::max(limit, smallest_limit) - 1) {
    if (file_ == nullptr) fail(errno);
    record_ = dispatch::recording_format::magic;
    add(dispatch::recording_format::version);
    commit();
  }

  [[gnu::cold]] void class_prepared(thread& /*self*/, const java_class& type) override {
    const std::lock_guard lock{mutex_};
    if (file_ == nullptr) return;
    add(tag::class_linked);
    add_text(type.name);
    // To a policy, an array type is just a class with no methods.
    add(type.is_array() ? type.flags & ~unsigned{access::abstract} : type.flags);
    add(loaders_.try_emplace(type.loader, loaders_.size()).first->second);
    add(type.super != nullptr ? classes_.at(type.super) + 1 : 0);
    add(type.interfaces.size());
    for (const java_class* each : type.interfaces) add(classes_.at(each));
    add(type.methods.size());
    for (const method& each : type.methods) {
      add_text(each.name);
      add_text(each.descriptor);
      add(each.flags);
    }
    classes_[&type] = class_count_++;
    commit();
  }

  void called(const call_event& event) override {
    const std::lock_guard lock{mutex_};
    if (event.site == nullptr || file_ == nullptr) return;
    const auto known = sites_.find(event.site);
    add(tag::first_call + (known != sites_.end() ? known->second.number : add_site(event)));
    add(classes_.at(event.receiver));
    commit();
  }

  [[gnu::cold]] void classes_unloading(std::span<java_class* const> types) override {
    const std::lock_guard lock{mutex_};
    if (file_ == nullptr) return;
    boost::unordered::erase_if(
        sites_, [](const auto& each) { return !each.second.holder->is_marked || !each.first->referenced->is_marked; });
    std::vector<std::size_t> numbers;
    for (const java_class* each : types) {
      if (const auto known = classes_.find(each); known != classes_.end()) numbers.push_back(known->second);
      classes_.erase(each);
    }
    std::ranges::sort(numbers, std::greater{});  // each before its supertypes
    for (const std::size_t each : numbers) {
      add(tag::class_unloaded);
      add(each);
    }
    commit();
  }

  [[gnu::cold]] void finished() override {
    const std::lock_guard lock{mutex_};
    if (file_ != nullptr) close(tag::end_of_run);
    if (error_ != 0) fail(error_);
  }

 private:
  struct known_site {
    std::size_t number;
    const java_class* holder;  // the class that the site dies with
  };

  struct closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  [[gnu::cold, gnu::noinline]] std::size_t add_site(const call_event& event) {
    const auto [resolved, referenced] = *event.site;
    add(tag::site_added);
    add(classes_.at(referenced));
    add(classes_.at(resolved->owner));
    add(resolved->owner->methods.position_of(*resolved));
    sites_[event.site] = {site_count_, event.caller != nullptr ? event.caller->owner : referenced};
    return site_count_++;
  }

  /// Unsigned LEB128
  [[gnu::noinline]] void add(std::size_t number) {
    for (; number >= 0x80; number >>= 7) record_ += static_cast<char>(number | 0x80);
    record_ += static_cast<char>(number);
  }

  void add_text(std::string_view text) {
    add(text.size());
    record_ += text;
  }

  /// Writes what has been added if all of it fits, and otherwise ends the recording.
  void commit() {
    if (record_.size() > room_) {
      std::fprintf(stderr, "polyjvm: %s has reached its size limit; the rest of the run is not recorded\n",
                   path_.c_str());
      return close(tag::end_at_limit);
    }
    room_ -= record_.size();
    if (std::fwrite(record_.data(), 1, record_.size(), file_.get()) != record_.size()) error_ = errno;
    record_.clear();
  }

  void close(tag ending) {
    if (std::fputc(ending, file_.get()) == EOF || std::fflush(file_.get()) != 0) error_ = errno;
    file_.reset();
  }

  [[noreturn]] void fail(int error) const {
    throw std::runtime_error{concat({"cannot write the recording ", path_, ": ", std::strerror(error)})};
  }

  std::mutex mutex_;
  std::string path_;
  std::unique_ptr<std::FILE, closer> file_;  // null once the recording has ended
  std::size_t room_;                         // not counting the last byte
  int error_ = 0;
  std::string record_;
  std::size_t class_count_ = 0;
  std::size_t site_count_ = 0;
  boost::unordered_flat_map<const void*, std::size_t> classes_;
  boost::unordered_flat_map<const void*, std::size_t> loaders_;
  boost::unordered_flat_map<const call*, known_site> sites_;
};

}  // namespace polyjvm::observe
