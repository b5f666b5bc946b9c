// Reading class files and bytecode, mostly of the writer's making.
#include <vector>

#include "../support/catch.hpp"
#include "classfile_support.hpp"
#include "polyjvm/classfile/instruction.hpp"

namespace polyjvm::classfile::testing {

using Catch::Matchers::StartsWith;

namespace {

class_writer sample() {
  class_writer type{access::public_, "demo/Sample"};
  type.add_interface("java/lang/Runnable");
  type.add_field(access::static_, "limit", "J", {{"ConstantValue", words({type.pool.number(tag::long_, 7)})}});
  code_writer code{type.pool, 2, 3};
  emit(code, {opcode::nop, opcode::nop, opcode::return_}).add_handler({0, 1, 2, 0});
  code.add_attribute({"LineNumberTable", words({2, 2, 20, 1, 10})});
  type.add_method(access::public_, "run", "()V", {code.finish()});
  type.add_attribute({"SourceFile", words({type.pool.utf8("Sample.java")})});
  return type;
}

std::string parse_outcome(const std::vector<std::uint8_t>& content) {
  return outcome_of([&] { parse(content, 61); });
}

}  // namespace

TEST_CASE("The reader takes big-endian values and stops at the end") {
  const byte_writer content = bytes({0xFF, 0xFF, 0xFE, 1, 2, 3, 4, 9});
  reader input{content.bytes()};
  CHECK(input.s1() == -1);
  CHECK(input.s2() == -2);
  CHECK(input.u4() == 0x01020304);
  CHECK_THAT(outcome_of([&] { input.u2(); }), StartsWith("ClassFormatError"));
  CHECK(input.u1() == 9);
  CHECK(input.at_end());
}

TEST_CASE("A written class reads back") {
  const auto content = sample().finish();
  const class_file file = parse(content);
  CHECK(file.name() == "demo/Sample");
  CHECK(file.pool.class_name(file.super_index) == "java/lang/Object");
  CHECK(file.pool.class_name(file.interfaces.at(0)) == "java/lang/Runnable");
  CHECK(file.fields.at(0).is_static());
  CHECK(source_file(file) == "Sample.java");
  CHECK_FALSE(file.find_attribute("Code"));
  const code_attribute code{file.methods.at(0).attributes.find(file.pool, "Code").value()};
  CHECK(code.max_stack == 2);
  CHECK(code.max_locals == 3);
  REQUIRE(code.handler_count() == 1);
  CHECK(code.handler(0).handler_pc == 2);
  CHECK(line_number(file.pool, code, 0) == -1);
  CHECK(line_number(file.pool, code, 1) == 10);
  CHECK(line_number(file.pool, code, 2) == 20);
}

TEST_CASE("Constants are shared, and checked for index and tag") {
  class_writer type{0, "A"};
  const auto wide = type.pool.number(tag::double_, 0x1122334455667788);
  const auto method = type.pool.member(tag::method, "B", "m", "()V");
  const auto handle = type.pool.method_handle(reference_kind::invoke_static, method);
  const auto site = type.pool.dynamic(tag::invoke_dynamic, 5, "m", "()V");
  CHECK(type.pool.member(tag::method, "B", "m", "()V") == method);
  const auto content = type.finish();
  const constant_pool pool = parse(content).pool;
  CHECK(pool.number_bits(wide) == 0x1122334455667788);
  CHECK(pool.tag_at(wide + 1U) == tag::none);
  CHECK(pool.class_name(pool.member(method).class_index) == "B");
  CHECK(pool.method_handle(handle).member_index == method);
  CHECK(pool.dynamic(site).bootstrap_index == 5);
  for (const std::size_t index : {std::size_t{0}, std::size_t{method}, pool.size()}) {
    CHECK_THAT(outcome_of([&] { pool.utf8(index); }), StartsWith("ClassFormatError"));
  }
}

TEST_CASE("The writer refuses what a class file cannot hold") {
  class_writer type{0, "A"};
  CHECK_THAT(outcome_of([&] { type.pool.utf8(std::string(65536, 'a')); }), StartsWith("ClassFormatError"));
  for (std::uint64_t value = 0; value < 32768; ++value) type.pool.number(tag::long_, value);
  CHECK_THAT(outcome_of([&] { type.finish(); }), StartsWith("ClassFormatError"));
}

TEST_CASE("A class file of any other length is refused") {
  const auto whole = sample().finish();
  for (std::size_t length = 0; length <= whole.size() + 1; ++length) {
    auto cut = whole;
    cut.resize(length);
    CAPTURE(length);
    CHECK_THAT(parse_outcome(cut), StartsWith(length == whole.size() ? "ok" : "ClassFormatError"));
  }
}

TEST_CASE("Versions") {
  const auto outcome = [](std::uint16_t major, std::uint16_t minor) {
    class_writer type = sample();
    type.major_version = major;
    type.minor_version = minor;
    return parse_outcome(type.finish());
  };
  CHECK(outcome(45, 3) == "ok");
  CHECK(outcome(55, 9) == "ok");
  CHECK(outcome(61, 0) == "ok");
  for (const std::string& refused : {outcome(44, 0), outcome(62, 0), outcome(56, 1), outcome(61, 0xFFFF)}) {
    CHECK_THAT(refused, StartsWith("UnsupportedClassVersionError"));
  }
}

TEST_CASE("Flags that old versions ignore are normalised") {
  class_writer type{access::interface, "A"};
  type.major_version = 49;
  type.add_method(access::native | access::synchronized, "<clinit>", "()V");
  const auto content = type.finish();
  const class_file file = parse(content);
  CHECK(file.is_abstract());
  CHECK(file.methods.at(0).flags == access::static_);
}

TEST_CASE("Instructions decode to their general form") {
  pool_writer pool;
  code_writer code{pool, 0, 0};
  code.emit(opcode::dload_2).store('L', 300).emit(opcode::iconst_m1).emit(opcode::bipush, -5).constant(256);
  const auto branch = code.branch_forward(opcode::ifeq);
  code.emit(opcode::goto_w, 1).land(branch).return_('Z');
  const std::pair<opcode, int> expected[] = {{opcode::dload, 2},   {opcode::astore, 300}, {opcode::sipush, -1},
                                             {opcode::sipush, -5}, {opcode::ldc, 256},    {opcode::ifeq, 19},
                                             {opcode::goto_, 1},   {opcode::ireturn, 0}};
  std::size_t pc = 0;
  for (const auto& [name, operand] : expected) {
    const instruction each = decode(code.bytecode.bytes(), pc);
    CHECK(each.code == name);
    CHECK(each.operand == operand);
  }
  CHECK(pc == code.bytecode.size());
}

TEST_CASE("Switches decode after their padding") {
  byte_writer table = bytes({0, 170, 0, 0});
  table.u4(30).u4(0xFFFFFFFF).u4(0).u4(10).u4(20);
  const instruction dense = decode_at(table.bytes(), 1);
  CHECK(dense.operand == 31);
  CHECK(dense.extra == 2);
  CHECK(case_of(table.bytes(), dense, 0).key == -1);
  CHECK(case_of(table.bytes(), dense, 1).target == 21);

  byte_writer lookup = bytes({171, 0, 0, 0});
  lookup.u4(30).u4(1).u4(1000).u4(12);
  CHECK(case_of(lookup.bytes(), decode_at(lookup.bytes(), 0), 0).key == 1000);
}

TEST_CASE("Malformed instructions do not decode") {
  const auto outcome = [](const byte_writer& code) { return outcome_of([&] { decode_at(code.bytes(), 0); }); };
  CHECK_THAT(outcome(bytes({202})), StartsWith("VerifyError"));
  CHECK_THAT(outcome(bytes({196, 0, 0, 0})), StartsWith("VerifyError"));                    // wide nop
  CHECK_THAT(outcome(bytes({170, 0, 0, 0}).u4(0).u4(1).u4(0)), StartsWith("VerifyError"));  // high below low
  CHECK_THAT(outcome(bytes({17, 0})), StartsWith("ClassFormatError"));
  CHECK_THAT(outcome(bytes({170, 0, 0, 0}).u4(0).u4(0x80000000).u4(0x7FFFFFFF)), StartsWith("ClassFormatError"));
}

}  // namespace polyjvm::classfile::testing
