// The natives of StackWalker, which describes each frame by a MemberName.
#pragma once

#include "polyjvm/jdk/invoke/member_name.hpp"
#include "polyjvm/jdk/lang/stack_trace.hpp"

namespace polyjvm::jdk::invoke {

/// The frames below a call of `callStackWalk`, which Java code takes in batches while that call lasts.
class stack_walk {
 public:
  static constexpr std::string_view walker_class = "java/lang/StackStreamFactory$AbstractStackWalker";

  stack_walk(thread& self, std::int64_t mode) : self_(self), mode_(mode) {
    bool is_in_walker = true;
    self.vm.executor->walk_frames(self, [&](const frame_info& frame) {
      const java_class& owner = *frame.running.owner;
      is_in_walker = is_in_walker && (owner.name == "java/lang/StackWalker" || extends_boot_class(owner, walker_class));
      if (!is_in_walker && (has(shows_hidden) || !is_hidden_frame(frame.running)))
        frames_.push_back({frame.running, frame.pc});
      return true;
    });
    if (has(finds_caller) && !frames_.empty() && is_caller_sensitive(frames_.front().running)) {
      throw_java(errors::unsupported_operation, {"StackWalker::getCallerClass called from @CallerSensitive ",
                                                 describe(frames_.front().running), " method"});
    }
  }

  /// Describes up to `count` more frames in `buffer` from `index` on, and returns the index after them.
  std::int32_t fill(ref buffer, std::int32_t index, std::int32_t count) {
    for (; count > 0 && taken_ < frames_.size(); --count) {
      const handle_scope scope{self_};
      const walked_frame& frame = frames_[taken_++];
      if (has(wants_classes)) {
        buffer.set_at(index++, {self_, *frame.running.owner});
      } else {
        const ref info = buffer.at(index++);
        bind_method(self_, info.get<ref>("memberName"), frame.running);
        info.set("bci", frame.pc);
      }
    }
    return index;
  }

 private:
  enum mode_bit : std::uint8_t { wants_classes = 0x2, finds_caller = 0x4, shows_hidden = 0x20 };

  struct walked_frame {
    const method& running;
    std::uint32_t pc;
  };

  bool has(mode_bit bit) const { return (mode_ & bit) != 0; }

  thread& self_;
  std::int64_t mode_;
  std::vector<walked_frame> frames_;
  std::size_t taken_ = 0;
};

namespace detail {

inline ref call_stack_walk(thread& self, this_ref walker, std::int64_t mode, std::int32_t skipped, std::int32_t count,
                           std::int32_t start, ref buffer) {
  stack_walk walk{self, mode};
  const std::int32_t end = walk.fill(buffer, start, count);
  return call_on<ref>(self, "doStackWalk", "(JIIII)Ljava/lang/Object;",
                      {ref{walker}, reinterpret_cast<std::int64_t>(&walk), skipped, count, start, end});
}

inline std::int32_t fetch_stack_frames(std::int64_t /*mode*/, stack_walk* walk, std::int32_t count, std::int32_t start,
                                       ref buffer) {
  return walk->fill(buffer, start, count);
}

inline void describe_walked_frame(thread& self, ref element, ref info) {
  lang::describe_frame(self, element, resolved<method>(self, info.get<ref>("memberName")),
                       info.get<std::uint32_t>("bci"));
}

}  // namespace detail

[[gnu::cold]] inline void bind_stack_walker(native_table& natives) {
  natives.in("java/lang/StackStreamFactory").add("checkStackWalkModes", +[] { return true; });
  natives.in(stack_walk::walker_class)
      .add("callStackWalk", detail::call_stack_walk)
      .add("fetchStackFrames", detail::fetch_stack_frames);
  natives.in("java/lang/StackTraceElement").add("initStackTraceElement", detail::describe_walked_frame);
}

}  // namespace polyjvm::jdk::invoke
