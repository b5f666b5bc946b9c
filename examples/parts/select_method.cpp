// A dispatch policy on its own: selects the targets of one call site in a made-up hierarchy.
#include <cstdio>
#include <polyjvm/dispatch/inline_cache.hpp>
#include <polyjvm/dispatch/itable.hpp>
#include <polyjvm/testing/dispatcher.hpp>

namespace pj = polyjvm;

int main() {
  pj::testing::dispatcher<pj::dispatch::inline_cache<pj::dispatch::itable>> world;
  pj::java_class& shape =
      world.define({.name = "Shape", .flags = pj::testing::public_interface, .methods = {{"draw"}}});
  pj::java_class& dot = world.define({.name = "Dot", .interfaces = {&shape}});
  pj::java_class& circle = world.define({.name = "Circle", .interfaces = {&shape}, .methods = {{"draw"}}});
  world.link(dot);
  world.link(circle);

  auto& site = world.add_site(shape, *pj::testing::resolve(shape, "draw"));
  const pj::method* for_dot = world.select(site, dot);
  const pj::method* for_circle = world.select(site, circle);
  std::printf("A Dot runs %s, and a Circle %s\n", describe(*for_dot).c_str(), describe(*for_circle).c_str());
  return for_dot->owner == &shape && for_circle->owner == &circle ? 0 : 1;
}
