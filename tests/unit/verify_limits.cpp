// Legal extremes pass within the verifier's limits on work and memory; damaged classes give errors, not crashes.
#include <random>

#include "verify_support.hpp"

namespace polyjvm::classfile::testing {

using enum opcode;

TEST_CASE("Thousands of frames with 65,535 locals each") {
  const auto body = [](code_writer& code) {
    constexpr unsigned blocks = 7000;
    code.max_locals = 65535;
    byte_writer table = words({blocks});
    table.u1(255).u2(9).u2(65535).u1(1).append(std::string(65534, '\0')).u2(0);
    for (unsigned block = 0; block < blocks; ++block) {
      code.emit(iload_0).store('I', static_cast<int>(65534 - 9 * block));
      code.land(code.emit(iload_0).branch_forward(ifeq));
      if (block != 0) table.u1(8);
    }
    code.emit(return_).add_attribute({"StackMapTable", table});
  };
  CHECK(verdict(GENERATE(49, 61), "(I)V", body) == "ok");
}

TEST_CASE("A loop that changes thousands of locals for thousands of blocks") {
  const auto body = [](code_writer& code) {
    code.max_locals = 4000;
    for (int local = 1; local < 4000; ++local) code.emit(iconst_0).store('I', local);
    const std::uint16_t head = code.pc();
    for (int block = 0; block < 5000; ++block) code.land(code.emit(iload_0).branch_forward(ifeq));
    for (int local = 1; local < 4000; ++local) code.emit(fconst_0).store('F', local);
    code.emit(goto_w, head);
  };
  CHECK(verdict(49, "(I)V", body) == "ok");
}

TEST_CASE("A deep operand stack across thousands of blocks and constructor calls") {
  const auto body = [](code_writer& code) {
    code.max_stack = 65535;
    for (int value = 0; value < 30000; ++value) code.emit(lconst_0);
    for (int block = 0; block < 3500; ++block) {
      code.type(new_, "Sibling").invoke(invokespecial, "Sibling", "<init>", "()V").land(code.branch_forward(goto_));
    }
    code.emit(return_);
  };
  CHECK(verdict(49, "()V", body) == "ok");
}

TEST_CASE("Thousands of calls of one subroutine, each with a handler") {
  const auto body = [](code_writer& code) {
    code.emit(goto_, 7).emit(athrow).emit(astore_1).emit(ret, 1);
    for (int call = 0; call < 4000; ++call) {
      const std::uint16_t start = code.pc();
      code.emit(jsr, 4).add_handler({start, code.pc(), 3, 0});
    }
    code.emit(return_);
  };
  CHECK(verdict(49, "()V", body) == "ok");
}

TEST_CASE("Subroutines nest 255 deep") {
  const auto nested = [](int depth) {
    return verdict(49, "()V", [&](code_writer& code) {
      for (int level = 0; level < depth; ++level) code.land(code.branch_forward(jsr)).emit(pop);
      code.emit(return_);
    });
  };
  CHECK(nested(255) == "ok");
  CHECK_THAT(nested(256), rejected("Code too complex"));
}

TEST_CASE("Damaged classes are accepted or refused with a Java error") {
  const auto original = subject_class(GENERATE(49, 61), {"<init>", "(I[[LSibling;)V"}, [](code_writer& code) {
    code.emit(aload_0).invoke(invokespecial, "other/Base", "<init>", "()V").emit(iload_1).emit(ifeq, 15);
    emit(code, {aload_2, iload_1, aaload, astore_3, lconst_1, l2i, istore_1, return_, athrow});
    const auto failure = code.pool.class_("Failure");
    code.add_handler({4, 15, 16, failure});
    code.add_attribute({"StackMapTable", words({2}).u1(255).u2(15).u2(0).u2(0).u1(64).u1(7).u2(failure)});
  });
  small_world world;
  REQUIRE(verify_bytes(original, world) == "ok");
  std::mt19937 random{1};
  int ill_typed = 0;
  for (int round = 0; round < 5000; ++round) {
    auto damaged = original;
    const std::size_t distance_from_end = random() % (round % 2 == 0 ? 64 : damaged.size());
    damaged[damaged.size() - 1 - distance_from_end] = static_cast<std::uint8_t>(random());
    ill_typed += verify_bytes(damaged, world).starts_with("VerifyError") ? 1 : 0;
  }
  CHECK(ill_typed > 500);
}

}  // namespace polyjvm::classfile::testing
