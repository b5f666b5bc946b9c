// Moves a frame from optimised code to baseline code, with a real frame for each method that was inlined.
#pragma once

#include "polyjvm/interpreter/code_cache.hpp"
#include "polyjvm/interpreter/stack_walk.hpp"

namespace polyjvm::interpreter {
namespace detail {

inline void materialise(std::byte* frame, std::span<const deferred_value> values) {
  for (const deferred_value& each : values)
    store(frame + each.home, each.is_constant ? each.bits : load<slot>(frame + each.source));
}

}  // namespace detail

/// Baseline code can go on at the start of any block, at any call and at any unresolved op: those read no accumulator,
/// and whatever they expect in a local or as a constant is true as well once every slot holds its value.
inline void deoptimise(thread& self, code_cache& cache) {
  const frame_cursor top = frame_cursor::top_of(self);
  translation& code = top.code();
  const site& place = *std::ranges::find(code.sites_at(top.pc), site_kind::deoptimise, &site::kind);
  detail::materialise(top.frame, place.deferred_values().of(code.deferred));

  scope_cursor at{code, place};
  const translation& innermost = *state_of(*at.record->running).baseline;
  const site* block = innermost.site_of_step(at.step, site_kind::block);
  self.pc =
      &innermost.op_at((block != nullptr ? block : innermost.site_of_step(at.step, site_kind::operation))->offset);
  self.frame = top.frame + at.record->frame;

  for (const scope_record* callee = at.record; at.move_to_caller(); callee = at.record) {
    detail::materialise(top.frame, callee->deferred.of(code.deferred));
    const translation& caller = *state_of(*at.record->running).baseline;
    const op& call_op = caller.op_at(caller.site_of_step(at.step, site_kind::operation)->offset);
    const auto* after = offset_by<const op>(&call_op, static_cast<std::ptrdiff_t>(cache.call_op_size()));
    header_of(top.frame + callee->frame) = {after, top.frame + at.record->frame, callee->running};
  }
  cache.count_deoptimisation(top.running(), code);
}

}  // namespace polyjvm::interpreter
