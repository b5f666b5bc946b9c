// The laws that every dispatch policy must obey, for any test framework:
//
//     if (const auto failure = polyjvm::testing::check_laws<my_policy>()) FAIL(*failure);
#pragma once

#include <atomic>
#include <optional>
#include <thread>

#include "polyjvm/testing/outline.hpp"
#include "polyjvm/testing/trial.hpp"

namespace polyjvm::testing {

/// Each law drives a new instance of the policy over the given classes, and throws `wrong_answer`.
namespace laws {

/// Every site gives every receiver, arrays included, the target that the rules give it.
template <class Policy>
void selection(const outline& classes) {
  trial<Policy> vm;
  for (const class_outline& each : classes) define(vm, each);
  vm.array_of(vm.array_of(*vm.classes().back()));
  vm.array_of(vm.root());
  vm.array_of(vm.primitive('I'));
  for (java_class* each : vm.classes()) vm.link_with_sites(*each);
  vm.check_all_calls();
}

/// Sites and predictions stay right as classes are linked after them, in another order than they were defined in.
template <class Policy>
void late_loading(const outline& classes) {
  trial<Policy> vm;
  for (const class_outline& each : classes) define(vm, each);
  std::vector<java_class*> waiting = vm.classes();
  for (std::minstd_rand choice; !waiting.empty();) {
    java_class* next = waiting[choice() % waiting.size()];
    std::erase(waiting, next);
    vm.link_with_sites(*next);
    vm.check_calls_on(*next);
  }
  vm.check_all_calls();
}

/// Nothing of an unloaded class is held against a class that takes its address and has other methods in their places.
template <class Policy>
void unloading(const outline& classes) {
  trial<Policy> vm;
  for (const class_outline& each : classes) vm.link(define(vm, each));
  for (auto last = classes.rbegin(); last != classes.rend(); ++last) {
    vm.sites().clear();  // new sites remember the doomed class even if they keep only their first receiver
    for (java_class* each : vm.classes()) vm.link_with_sites(*each);
    vm.check_calls_on(*vm.classes().back());
    vm.unload(*vm.classes().back());

    class_outline successor = *last;
    successor.name += "_successor";
    for (method_sketch& each : successor.methods) {
      const auto* next = std::ranges::find(random_method_names, each.name) + 1;
      each.name = next < random_method_names.end() ? *next : random_method_names.front();
    }
    java_class& type = define(vm, successor);
    vm.link_with_sites(type);
    vm.check_calls_on(type);
    vm.unload(type);
  }
}

/// Threads that share sites get right answers, while another links classes, prepares sites and asks for predictions.
template <class Policy>
void racing_threads(const outline& classes) {
  constexpr unsigned thread_count = 3;
  constexpr int calls_per_site = 100;
  trial<Policy> vm;
  for (const class_outline& each : classes) define(vm, each);
  for (std::size_t index = 0; index < vm.classes().size(); index += 2) vm.link_with_sites(*vm.classes()[index]);
  std::vector<typename trial<Policy>::site*> shared;
  for (auto& each : vm.sites()) shared.push_back(&each);

  std::array<std::string, thread_count + 1> faults;
  const auto noting_fault = [&](unsigned number, const auto& work) {
    try {
      work();
    } catch (const wrong_answer& fault) {
      faults.at(number) = fault.what();
    }
  };
  std::atomic<std::size_t> calls = 0;  // one counter for all keeps the threads at the same site
  const auto race = [&](unsigned number) {
    std::minstd_rand choice{number + 1};
    for (std::size_t index = 0;
         (index = calls.fetch_add(1, std::memory_order_relaxed) / calls_per_site) < shared.size();) {
      vm.check_call(*shared[index], *vm.classes()[choice() % vm.classes().size()]);
    }
  };
  std::vector<std::thread> threads;
  for (unsigned number = 0; number < thread_count; ++number) {
    threads.emplace_back([&, number] { noting_fault(number, [&] { race(number); }); });
  }
  noting_fault(thread_count, [&] {
    for (java_class* each : vm.classes()) vm.link_with_sites(*each);
    for (const auto* each : shared) vm.check_prediction(*each);
  });
  for (std::thread& each : threads) each.join();
  for (const std::string& each : faults) {
    if (!each.empty()) throw wrong_answer{each};
  }
}

}  // namespace laws

struct law_settings {
  unsigned first_seed = 1;
  unsigned hierarchies = 40;  // for each law
  unsigned classes = 20;      // in each hierarchy
};

namespace detail {

struct law {
  const char* name;
  void (*check)(const outline&);

  std::optional<std::string> fault_in(const outline& classes) const {
    try {
      check(classes);
      return std::nullopt;
    } catch (const wrong_answer& fault) {
      return fault.what();
    }
  }

  /// Takes one part out of a failing hierarchy. False if the law then holds, whichever part it is.
  bool shrink(outline& classes, std::string& fault) const {
    for (outline& smaller : reductions_of(classes)) {
      if (auto remaining = fault_in(smaller)) {
        classes = std::move(smaller);
        fault = std::move(*remaining);
        return true;
      }
    }
    return false;
  }
};

inline outline random_outline(unsigned seed, unsigned size) {
  hierarchy scratch;
  random_classes random{scratch, seed};
  outline classes;
  std::vector<std::string> interfaces;
  while (classes.size() < size) {
    class_outline& added = classes.emplace_back(outline_of(scratch, random.add()));
    // Random classes favour recent interfaces, which tend to extend each other. Defaults conflict among strangers.
    if ((added.flags & access::interface) != 0) {
      if (random.below(2) == 0) added.interfaces.clear();
      interfaces.push_back(added.name);
    } else if (!interfaces.empty()) {
      const std::string& stranger = interfaces[random.below(interfaces.size())];
      if (std::ranges::count(added.interfaces, stranger) == 0) added.interfaces.push_back(stranger);
    }
  }
  return classes;
}

inline std::optional<std::string> first_failure(std::initializer_list<law> all, const law_settings& settings) {
  for (const law& each : all) {
    for (unsigned seed = settings.first_seed; seed - settings.first_seed < settings.hierarchies; ++seed) {
      outline classes = random_outline(seed, settings.classes);
      std::optional<std::string> fault = each.fault_in(classes);
      if (!fault) continue;
      while (each.shrink(classes, *fault)) {
      }
      std::string text = concat({"The law of ", each.name, " is broken (seed ", seed, ").\n", *fault, "\n"});
      for (const class_outline& type : classes) text += concat({"  ", to_string(type), "\n"});
      return text;
    }
  }
  return std::nullopt;
}

}  // namespace detail

/// Nothing if the policy obeys all laws. Otherwise the law, the call, and a hierarchy that shows the fault and from
/// which no class, method or interface can be taken.
template <dispatch::dispatch_policy Policy>
[[nodiscard]] std::optional<std::string> check_laws(const law_settings& settings = {}) {
  return detail::first_failure({{"selection", &laws::selection<Policy>},
                                {"late loading", &laws::late_loading<Policy>},
                                {"unloading", &laws::unloading<Policy>},
                                {"racing threads", &laws::racing_threads<Policy>}},
                               settings);
}

}  // namespace polyjvm::testing
