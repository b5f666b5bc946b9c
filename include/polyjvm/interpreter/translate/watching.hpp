// Leaves to the core the places that an observer wants to see; see `watch`.
#pragma once

#include "polyjvm/interpreter/translate/emitter.hpp"
#include "polyjvm/runtime/runtime.hpp"

namespace polyjvm::interpreter {

inline bool watches_steps(const runtime& vm, const method& running) {
  return std::ranges::any_of(vm.settings.observers, [&](const auto& each) { return each->watches_steps(running); });
}

inline watch watch_of_calls(const runtime& vm, const method& caller) {
  if (watches_steps(vm, caller)) return watch::call;
  const auto watches = [&](const auto& each) { return each->watches_calls(caller); };
  return std::ranges::any_of(vm.settings.observers, watches) ? watch::selection : watch::nothing;
}

namespace translate {

[[gnu::cold]] inline void emit_watch(emitter& out, watch what) {
  out.materialise_stack();
  out.add_site(site_kind::operation).watched = what;
  out.emit({family::always_trap, trap::resolve});
  out.forget_accumulators();
}

/// The steps that decoding adds, such as those that lock, have the pc of the instruction that follows them. The handler
/// that unlocks comes last and stands for no instruction.
[[gnu::cold]] inline void watch_step(emitter& out) {
  const scope& in = *out.in;
  const bool is_last = in.index + 1 == in.code.size();
  if (is_last ? !in.running.is_synchronized()
              : is_return(in.current().code) || in.code[in.index + 1].pc != in.current().pc) {
    emit_watch(out, watch::step);
  }
}

}  // namespace translate
}  // namespace polyjvm::interpreter
