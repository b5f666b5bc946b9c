#include <map>
#include <polyjvm/launcher/command_line.hpp>

#include "../support/catch.hpp"
#include "../support/temporary_folder.hpp"

using namespace polyjvm;
using namespace polyjvm::launcher;
using Catch::Matchers::ContainsSubstring;
using kind = embed::program::kind;
using words = std::vector<std::string>;

namespace {

command parse(const words& arguments, const std::map<std::string, std::string>& variables = {}) {
  return parse_command_line(
      arguments, [&](const char* name) { return variables.contains(name) ? variables.at(name).c_str() : nullptr; });
}

std::string property(const command& parsed, std::string_view name) {
  for (const auto& [key, value] : parsed.settings.properties) {
    if (key == name) return value;
  }
  return "(unset)";
}

}  // namespace

TEST_CASE("All after the main class belongs to the program") {
  const command parsed = parse({"-ea", "demo.Main", "-version", "@absent", "", "two words"});
  CHECK(parsed.wish == command::action::run);
  CHECK(parsed.job.form == kind::main_class);
  CHECK(parsed.job.name == "demo.Main");
  CHECK(parsed.job.arguments == words{"-version", "@absent", "", "two words"});
}

TEST_CASE("The class path has four spellings, of which the last one given counts") {
  for (words line : {words{"-cp", "a:b"},
                     {"-classpath", "a:b"},
                     {"--class-path", "a:b"},
                     {"--class-path=a:b"},
                     {"-Djava.class.path=a:b"}}) {
    line.insert(line.begin(), {"-cp", "earlier"});
    line.emplace_back("Main");
    CHECK(parse(line, {{"CLASSPATH", "ambient"}}).settings.class_path == words{"a", "b"});
  }
  CHECK(parse({"Main"}, {{"CLASSPATH", ":x:"}}).settings.class_path == words{"", "x", ""});
  CHECK(parse({"Main"}).settings.class_path.empty());
}

TEST_CASE("A star in the class path stands for a folder's jars") {
  const temporary_folder lib;
  const words jars{lib.write("a.jar"), lib.write("b.JAR"), lib.write("c.jar")};
  lib.write("notes.txt");
  lib.write("deeper/d.jar");
  CHECK(expand_class_path(lib.path() + "/*") == jars);
  CHECK(expand_class_path(lib.path() + "/*.jar") == words{lib.path() + "/*.jar"});
  CHECK(expand_class_path("z:" + lib.path() + "/absent/*") == words{"z", lib.path() + "/absent/*"});
}

TEST_CASE("-jar replaces the class path, and options may come before its file") {
  const command parsed = parse({"-cp", "ignored", "-jar", "-Dk=v", "app.jar", "x"});
  CHECK(parsed.job.form == kind::jar);
  CHECK(parsed.settings.class_path == words{"app.jar"});
  CHECK(property(parsed, "k") == "v");
  CHECK(property(parsed, "sun.java.command") == "app.jar x");
}

TEST_CASE("A name that ends in .java is a source file if it exists") {
  const temporary_folder folder;
  CHECK(parse({folder.write("Hello.java")}).job.form == kind::source_file);
  CHECK(parse({"Absent.java"}).job.form == kind::main_class);
  const command script = parse({"--source", "17", "script"});
  CHECK(script.job.form == kind::source_file);
  CHECK(property(script, "jdk.internal.javac.source") == "17");
}

TEST_CASE("Module options become properties") {
  const command parsed = parse({"-p", "mods", "--add-opens", "a/b=c", "--add-opens=d/e=f", "-m", "app/x.Main", "-p"});
  CHECK(parsed.job.form == kind::module);
  CHECK(parsed.job.arguments == words{"-p"});
  CHECK(property(parsed, "jdk.module.main") == "app");
  CHECK(property(parsed, "jdk.module.path") == "mods");
  CHECK(property(parsed, "jdk.module.addopens.0") == "a/b=c");
  CHECK(property(parsed, "jdk.module.addopens.1") == "d/e=f");
}

TEST_CASE("A property's value is all after the first equals sign") {
  const command parsed = parse({"-Da=1", "-Da=x=y", "-Dflag", "Main"});
  CHECK(property(parsed, "a") == "x=y");
  CHECK(property(parsed, "flag").empty());
}

TEST_CASE("Sizes take a suffix in either case") {
  CHECK(parse({"-Xmx3G"}).settings.max_heap == 3 * gibibyte);
  CHECK(parse({"-Xmx64m"}).settings.max_heap == 64 * mebibyte);
  CHECK(parse({"-Xmx8388608"}).settings.max_heap == 8 * mebibyte);
  CHECK(parse({"-Xss512k"}).settings.stack_size == 512 * kibibyte);
  CHECK(parse({"--gc-stress=16"}).settings.gc_stress == 16 * kibibyte);
  for (const char* bad : {"-Xmx", "-Xmxm", "-Xmx1.5g", "-Xmx-1", "-Xmx10mb", "-Xms1x", "-Xss99999999999t"}) {
    CHECK_THROWS_WITH(parse({bad}), ContainsSubstring(std::string{"invalid size in "} + bad));
  }
}

TEST_CASE("Assertion options keep their order") {
  const options settings = parse({"-ea", "-da:demo...", "-enableassertions:demo.Main", "-esa"}).settings;
  words seen;
  for (const auto& each : settings.assertions) seen.push_back((each.is_enabled ? "+" : "-") + each.name);
  CHECK(seen == words{"+", "-demo...", "+demo.Main"});
  CHECK(settings.system_assertions);
}

TEST_CASE("Programs see java's options, but not the launcher's own") {
  const command parsed = parse({"-XX:+UseG1GC", "--dispatch=vtable", "--loop", "tail_call", "--translation=eager",
                                "-cp", ".", "-Xshare:off", "Main"});
  CHECK(parsed.dispatch == "vtable");
  CHECK(parsed.loop == "tail_call");
  CHECK(parsed.settings.translation == translation_mode::eager);
  CHECK(parsed.settings.vm_arguments == words{"-XX:+UseG1GC", "-Xshare:off"});
}

TEST_CASE("A refusal names its cause") {
  CHECK_THROWS_WITH(parse({"--fast", "Main"}), ContainsSubstring("unknown option --fast"));
  CHECK_THROWS_WITH(parse({"-cp"}), "-cp needs a value");
  CHECK_THROWS_WITH(parse({"--dispatch=", "Main"}), "--dispatch needs a value");
  CHECK_THROWS_WITH(parse({"-jar"}), "-jar needs a file");
  CHECK_THROWS_WITH(parse({"-Xmx64"}), ContainsSubstring("too small a heap"));
  CHECK_THROWS_WITH(parse({"--translation=jit"}), ContainsSubstring("'jit'"));
  CHECK_THROWS_WITH(parse({"-javaagent:a.jar"}), ContainsSubstring("not supported"));
  CHECK_THROWS_WITH(parse({"@/absent/file"}), ContainsSubstring("/absent/file: No such file"));
  CHECK_THROWS_WITH(parse({"Main"}, {{"JDK_JAVA_OPTIONS", "Other"}}), ContainsSubstring("JDK_JAVA_OPTIONS"));
  CHECK_THROWS_WITH(parse({"Main"}, {{"JAVA_TOOL_OPTIONS", "-Da='b"}}), ContainsSubstring("quote"));
}

TEST_CASE("The command line overrides the environment") {
  const command parsed = parse({"-Dc=line", "Main"}, {{"JAVA_TOOL_OPTIONS", "-Da='tool #1' -Db=tool -Dc=tool"},
                                                      {"JDK_JAVA_OPTIONS", " -Db=jdk\t-Dc=jdk -cp \"a b\\\""}});
  CHECK(property(parsed, "a") == "tool #1");
  CHECK(property(parsed, "b") == "jdk");
  CHECK(property(parsed, "c") == "line");
  CHECK(parsed.settings.class_path == words{"a b\\"});
  CHECK_THAT(parsed.notes, ContainsSubstring("Picked up JAVA_TOOL_OPTIONS: -Da="));
}

TEST_CASE("Argument files have comments, quotes and escapes") {
  const auto split = word_splitter::split_file;
  CHECK(split("a\r\n\tb  c\r\n") == words{"a", "b", "c"});
  CHECK(split("# note\r\na # more\n'b # c'") == words{"a", "b # c"});
  CHECK(split(R"(-Dk="a b"c 'say "x"' "")") == words{"-Dk=a bc", "say \"x\"", ""});
  CHECK(split(R"("a\tb\\c\"" d\e)") == words{"a\tb\\c\"", "d\\e"});
  CHECK(split("\"one:\\\r\n     two\"") == words{"one:two"});
  CHECK(split("\"open\r\nnext \"end\\") == words{"open", "next", "end"});
  CHECK(split("\xEF\xBB\xBF-ea 类") == words{"-ea", "类"});
}

TEST_CASE("An argument file can hold any part of the line, but names no further file") {
  const temporary_folder folder;
  const std::string empty = "@" + folder.write("empty");
  const std::string start = "@" + folder.write("start", "-Dk=v -cp");
  const std::string rest = "@" + folder.write("rest", "@path Main first");
  const command parsed = parse({empty, start, rest, start});
  CHECK(parsed.settings.class_path == words{"@path"});
  CHECK(parsed.job.arguments == words{"first", start});
  CHECK(parse({"@@Main"}).job.name == "@Main");
  CHECK(parse({"--disable-@files", start}).job.name == start);
}
