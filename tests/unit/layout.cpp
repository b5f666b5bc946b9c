#include <polyjvm/testing/hierarchy.hpp>
#include <random>

#include "../support/catch.hpp"

using namespace polyjvm;
using testing::hierarchy;

namespace {

constexpr unsigned public_static = access::public_ | access::static_;

std::uint32_t offset_of(const java_class& type, std::string_view name, std::string_view descriptor) {
  return look_up_field(type, {name, descriptor})->offset;
}

/// Checks the static fields of a class, or its instance fields with the inherited ones.
void check_fields(const java_class& type, bool statics) {
  const std::uint32_t start = statics ? java_class::statics_offset : sizeof(object);
  std::vector<bool> is_taken(statics ? type.mirror_size : type.instance_size);
  std::vector<std::uint32_t> references;
  for (const java_class* owner = &type; owner != nullptr; owner = statics ? nullptr : owner->super) {
    for (const field& each : owner->fields) {
      if (each.is_static() != statics) continue;
      const std::uint32_t size = size_of_kind(each.kind);
      REQUIRE(each.offset >= start);
      REQUIRE(each.offset % size == 0);
      REQUIRE(each.offset + size <= is_taken.size());
      for (std::uint32_t byte = each.offset; byte < each.offset + size; ++byte) {
        REQUIRE_FALSE(is_taken[byte]);
        is_taken[byte] = true;
      }
      if (each.kind == 'L') references.push_back(each.offset);
    }
  }
  REQUIRE(is_taken.size() % region::object_alignment == 0);
  REQUIRE(std::ranges::is_permutation(references, statics ? type.static_reference_offsets : type.reference_offsets));
}

}  // namespace

TEST_CASE("An object with no fields is just its header") {
  hierarchy classes;
  CHECK(classes.define({.name = "Empty", .fields = {{"shared", "J", public_static}}}).instance_size == 8);
}

TEST_CASE("Fields are packed whatever their order") {
  hierarchy classes;
  const java_class& type =
      classes.define({.name = "Mixed", .fields = {{"b", "B"}, {"j", "J"}, {"s", "S"}, {"o", "[I"}, {"z", "Z"}}});
  CHECK(type.instance_size == 8 + 16);
}

TEST_CASE("A subclass fills the gap that its superclass left") {
  hierarchy classes;
  java_class& above = classes.define({.name = "Above", .fields = {{"flag", "Z"}}});
  const java_class& below =
      classes.define({.name = "Below", .super = &above, .fields = {{"j", "J"}, {"i", "I"}, {"c", "C"}, {"b", "B"}}});
  CHECK(offset_of(below, "flag", "Z") == 8);
  CHECK(offset_of(below, "b", "B") == 9);
  CHECK(offset_of(below, "c", "C") == 10);
  CHECK(offset_of(below, "i", "I") == 12);
  CHECK(offset_of(below, "j", "J") == 16);
}

TEST_CASE("Random fields are aligned, do not overlap, and are all known to the collector") {
  constexpr std::array descriptors{"Z", "B", "C", "S", "I", "F", "J", "D", "Ljava/lang/Object;", "[J"};
  std::minstd_rand random{GENERATE(range(1U, 21U))};
  hierarchy classes;
  java_class* type = nullptr;
  for (int depth = 0; depth < 6; ++depth) {
    testing::class_sketch sketch{.name = concat({"C", depth}), .super = type};
    for (auto count = random() % 12; count > 0; --count) {
      const unsigned flags = random() % 3 == 0 ? public_static : access::public_;
      sketch.fields.push_back({concat({"f", count}), descriptors.at(random() % descriptors.size()), flags});
    }
    type = &classes.define(sketch);
    check_fields(*type, false);
    check_fields(*type, true);
  }
}

TEST_CASE("A class and its mirror find each other") {
  hierarchy classes{40};
  java_class& type = classes.define({.name = "Any"});
  CHECK(&java_class::of_mirror(type.mirror()) == &type);
  CHECK(object::at(region::base_of(&type), reference_to(type.mirror())) == type.mirror());
}

TEST_CASE("An array's size follows from its element type") {
  hierarchy classes;
  CHECK(array_size(0, classes.array_of(classes.primitive('J')).element_shift) == 16);
  CHECK(array_size(9, classes.array_of(classes.primitive('Z')).element_shift) == 32);
  CHECK(array_size(5, classes.array_of(classes.primitive('C')).element_shift) == 32);
  CHECK(array_size(3, classes.array_of(classes.root()).element_shift) == 32);
  CHECK(array_size(0x7FFFFFFF, 3) == 16 + 8 * std::size_t{0x7FFFFFFF});
}
