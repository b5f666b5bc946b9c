#pragma once

#include <type_traits>
#include <utility>

#include "polyjvm/loop/policy.hpp"

#if __has_cpp_attribute(clang::musttail)
#define POLYJVM_MUST_TAIL [[clang::musttail]]
#else
#define POLYJVM_MUST_TAIL
#endif

namespace polyjvm::loop {

/// Each op is a function that takes the machine's registers as arguments and jumps to the next op's function.
///
/// Without `musttail` that jump is an optimisation, which g++ does not make below -O2, under sanitizers or with
/// coverage. So the loop tries it once, and if the stack grew, sends every op through a trampoline instead.
struct tail_call : policy {
  static constexpr bool is_guaranteed = __has_cpp_attribute(clang::musttail) != 0;

  template <class Program>
  static std::vector<handler_word> handlers() {
    return chain<Program, typename Program::machine::registers>::handlers(typename Program::ops{});
  }

  template <class Program>
  static void run(typename Program::machine start, handler_word first) {
    chain<Program, typename Program::machine::registers>::run(start, first);
  }

 private:
  template <class Program, class Registers>
  struct chain;

  template <class Program, class... Registers>
  struct chain<Program, type_list<Registers...>> {
    using machine = typename Program::machine;
    using function = void (*)(Registers...);

    struct trampoline {
      machine state;
      function next;
    };

    template <class... Ops>
    static std::vector<handler_word> handlers(type_list<Ops...> /*ops*/) {
      if constexpr (!is_guaranteed) {
        if (!calls_are_jumps()) return {reinterpret_cast<handler_word>(&bounce<Ops>)...};
      }
      return {reinterpret_cast<handler_word>(&handle<Ops>)...};
    }

    static void run(machine start, handler_word first) {
      trampoline bounces{start, reinterpret_cast<function>(first)};
      void* const outer = std::exchange(start.loop_state(), &bounces);
      struct restore {
        void*& place;
        void* value;
        ~restore() { place = value; }
      } const on_exit{start.loop_state(), outer};
      while (const function next = std::exchange(bounces.next, nullptr))
        next(bounces.state.template get<Registers>()...);
    }

    template <class Op>
    static void handle([[maybe_unused]] Registers... registers) {
      if constexpr (!std::is_same_v<Op, typename Program::leave>) {
        handler_word next = 0;
        {  // no object may be alive at the jump, in case its address has escaped
          machine state{registers...};
          next = Program::template step<Op>(state);
          ((registers = state.template get<Registers>()), ...);
        }
        POLYJVM_MUST_TAIL return reinterpret_cast<function>(next)(registers...);
      }
    }

    [[gnu::noinline]] static void park(Registers... registers, function next) {
      machine state{registers...};
      *static_cast<trampoline*>(state.loop_state()) = {state, next};
    }

    template <class Op>
    static void bounce(Registers... registers) {
      park(registers..., &handle<Op>);
    }

    /// A chain of the same form as `handle`, which notes where its frames lie.
    struct probe {
      void (*volatile next)(probe*, std::size_t);
      const void* frames[2];

      [[gnu::noinline]] static void link(probe* self, std::size_t index) {
        if (index == 2) return;
        self->frames[index] = __builtin_frame_address(0);
        return self->next(self, index + 1);
      }
    };

    static bool calls_are_jumps() {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || defined(__NO_INLINE__)
      return false;  // these keep a machine in memory, which the probe has none of
#else
      probe test{&probe::link, {}};
      test.next(&test, 0);
      return test.frames[0] == test.frames[1];
#endif
    }
  };
};

}  // namespace polyjvm::loop

#undef POLYJVM_MUST_TAIL
