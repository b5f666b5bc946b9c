#include <polyjvm/support/memory_limit.hpp>

#include "../support/catch.hpp"
#include "../support/temporary_folder.hpp"

using polyjvm::control_group_limit;

TEST_CASE("The tightest limit among a control group and its ancestors counts") {
  const temporary_folder mount;
  mount.write("a/memory.max", "3000\n");
  mount.write("a/b/memory.max", "max\n");
  mount.write("a/b/c/memory.max", "5000\n");
  CHECK(control_group_limit("0::/a/b/c\n", mount.path()) == 3000);
}

TEST_CASE("A container sees its own control group as the root") {
  const temporary_folder mount;
  mount.write("memory.max", "1000\n");
  mount.write("memory/memory.limit_in_bytes", "2000\n");
  CHECK(control_group_limit("0::/\n", mount.path()) == 1000);
  CHECK(control_group_limit("5:cpu:/x\n4:memory:/docker/1f\n0::/\n", mount.path()) == 2000);
}

TEST_CASE("Without a control group there is no limit") {
  const temporary_folder mount;
  CHECK(control_group_limit("", mount.path()) == std::numeric_limits<std::size_t>::max());
  CHECK(control_group_limit("0::/a\n", mount.path()) == std::numeric_limits<std::size_t>::max());
}
