// Descriptors, names and Java's text encodings.
#include <random>
#include <string>

#include "../support/catch.hpp"
#include "polyjvm/classfile/descriptor.hpp"
#include "polyjvm/classfile/java_text.hpp"
#include "polyjvm/verify/names.hpp"

namespace polyjvm::classfile::testing {

TEST_CASE("Method descriptors come apart") {
  constexpr std::string_view descriptor = "(J[[DLa)b;Z)[La/B;";
  std::string list;
  for (const std::string_view each : parameters{descriptor}) list += concat({each, " "});
  CHECK(list == "J [[D La)b; Z ");
  CHECK(return_type(descriptor) == "[La/B;");
  CHECK(shape_of(descriptor).parameter_slots == 5);
  CHECK(erased(descriptor) == "(JLLZ)L");
  CHECK(shape_of("()V").result == 'V');
}

TEST_CASE("Names are spelled for people") {
  CHECK(describe_method("a/B", "m", "(J[C)Ljava/lang/String;") == "'java.lang.String a.B.m(long, char[])'");
  CHECK(package_of("a/b/C") == "a/b");
  CHECK(package_of("C").empty());
  CHECK(class_name_of("La/B;") == "a/B");
  CHECK(class_name_of("[I") == "[I");
}

TEST_CASE("The encodings differ in NUL and in surrogate pairs") {
  const std::u16string text{u'\0', 0xD83D, 0xDE00};
  CHECK(encode_text(text, encoding::utf8) == std::string{"\0\xF0\x9F\x98\x80", 5});
  CHECK(encode_text(text, encoding::modified_utf8) == "\xC0\x80\xED\xA0\xBD\xED\xB8\x80");
}

TEST_CASE("Stray bytes become replacement characters") { CHECK((decode_text("a\x80z\xE2\x82") == u"a\uFFFDz\uFFFD")); }

TEST_CASE("Any UTF-16 text survives both encodings") {
  constexpr char16_t range_starts[] = {0, 0x70, 0x7F0, 0xD7F0, 0xDBF0, 0xDFF0, 0xFFE0};
  std::mt19937 random{1};
  for (int round = 0; round < 2000; ++round) {
    std::u16string text(random() % 20, u' ');
    for (char16_t& unit : text) {
      unit = range_starts[random() % std::size(range_starts)];
      unit = static_cast<char16_t>(unit + random() % 32);
    }
    const std::string modified = encode_text(text, encoding::modified_utf8);
    CAPTURE(round);
    REQUIRE(verify::is_modified_utf8(modified));
    REQUIRE((decode_text(modified) == text));
    REQUIRE((decode_text(encode_text(text, encoding::utf8)) == text));
  }
}

TEST_CASE("One high byte anywhere makes text other than ASCII") {
  CHECK(is_ascii(std::string(19, 'a')));
  for (std::size_t position = 0; position < 19; ++position) {
    CHECK_FALSE(is_ascii(std::string(19, 'a').replace(position, 1, "\x80")));
  }
}

}  // namespace polyjvm::classfile::testing
