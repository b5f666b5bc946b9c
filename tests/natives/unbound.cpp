// The natives of java.base that have no binding are those in unbound-RELEASE.txt, in the folder NATIVE_LISTS.
#include <fstream>
#include <polyjvm/jdk/library.hpp>
#include <polyjvm/runtime/resolution.hpp>
#include <set>

#include "../support/catch.hpp"

namespace pj = polyjvm;

namespace {

/// The lines of the list, without comments. `Class.*` stands for all natives of a class.
std::set<std::string> listed_natives(int release) {
  const char* folder = std::getenv("NATIVE_LISTS");
  REQUIRE(folder != nullptr);
  std::ifstream list{pj::concat({folder, "/unbound-", release, ".txt"})};
  INFO("there is no list for JDK " << release);
  CHECK(list.is_open());
  std::set<std::string> lines;
  for (std::string line; std::getline(list, line);) {
    if (!line.empty() && !line.starts_with('#')) lines.insert(line);
  }
  return lines;
}

}  // namespace

TEST_CASE("Each native of java.base is either bound or listed") {
  constexpr std::string_view prefix = "/java.base/";
  constexpr std::string_view suffix = ".class";
  pj::runtime vm{{.max_heap = 32 * pj::mebibyte}, 0};
  const pj::jdk::library library{vm};
  const std::set<std::string> listed = listed_natives(pj::jdk::release_of(vm.newest_class_version));

  int natives = 0;
  for (const std::string& resource : library.image.resource_names()) {
    if (!resource.starts_with(prefix) || !resource.ends_with(suffix) || resource.ends_with("-info.class")) continue;
    const std::string name = resource.substr(prefix.size(), resource.size() - prefix.size() - suffix.size());
    const pj::java_class& type =
        vm.classes.derive({.file = pj::classfile::parse(library.image.find_class("java.base", name).value())});
    for (const pj::method& each : type.methods) {
      if (!each.is_native() || pj::is_signature_polymorphic(each)) continue;
      ++natives;
      const pj::implementation found = pj::jdk::find_under_any_name(library.natives(), each);
      const bool is_bound = found.native.thunk != nullptr;
      const std::string line = pj::concat({name, ".", each.name});
      if (is_bound == (listed.contains(line) || listed.contains(name + ".*"))) {
        FAIL_CHECK(line << each.descriptor << (is_bound ? " is bound but listed" : " is neither bound nor listed"));
      }
    }
  }
  CHECK(natives > 500);
}
