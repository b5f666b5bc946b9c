// The options that configure the VM. Each is one word here, as in `--add-opens=VALUE`.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include "polyjvm/launcher/command.hpp"
#include "polyjvm/launcher/usage.hpp"
#include "polyjvm/support/memory.hpp"

namespace polyjvm::launcher {

/// Whether `word` is in `list`, whose entries are separated by spaces. An entry that ends in `*` is a prefix.
[[gnu::noinline, gnu::cold]] inline bool is_one_of(std::string_view word, std::string_view list) {
  for (std::size_t start = 0; start < list.size();) {
    const std::string_view entry = list.substr(start, list.find(' ', start) - start);
    if (entry.ends_with('*') ? word.starts_with(entry.substr(0, entry.size() - 1)) : word == entry) return true;
    start += entry.size() + 1;
  }
  return false;
}

/// A later value replaces an earlier one.
[[gnu::noinline, gnu::cold]] inline void set_property(options& settings, std::string_view name,
                                                      std::string_view value) {
  std::erase_if(settings.properties, [&](const auto& each) { return each.first == name; });
  settings.properties.emplace_back(name, value);
}

namespace detail {

/// The text before the first `separator` and the text after it.
inline std::pair<std::string_view, std::string_view> split_at(std::string_view text, char separator) {
  const std::size_t place = std::min(text.find(separator), text.size());
  return {text.substr(0, place), text.substr(std::min(place + 1, text.size()))};
}

/// A number of `unit`s, or of the unit that a suffix K, M, G or T names, in bytes.
inline std::size_t parse_size(std::string_view text, std::string_view word, std::size_t unit = 1) {
  std::size_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  const std::string_view suffix = text.substr(static_cast<std::size_t>(end - text.data()));
  const std::size_t rank = suffix.size() == 1 ? std::string_view{"kKmMgGtT"}.find(suffix) : std::string_view::npos;
  if (rank != std::string_view::npos) unit = kibibyte << (10 * (rank / 2));
  if (error != std::errc{} || (!suffix.empty() && rank == std::string_view::npos) ||
      count > std::numeric_limits<std::size_t>::max() / unit) {
    refuse({"invalid size in ", word});
  }
  return count * unit;
}

inline bool apply_size(options& settings, std::string_view word) {
  if (word.starts_with("-Xmx")) {
    settings.max_heap = parse_size(word.substr(4), word);
    if (settings.max_heap < 2 * mebibyte) refuse({"too small a heap in ", word, "; the least is 2m"});
  } else if (word.starts_with("-Xss")) {
    const std::size_t size = parse_size(word.substr(4), word);
    settings.stack_size = size != 0 ? size : options{}.stack_size;
  } else if (word.starts_with("-Xms")) {
    parse_size(word.substr(4), word);  // the heap grows as it is needed
  } else if (word.starts_with("-XX:MaxDirectMemorySize=")) {
    set_property(settings, "sun.nio.MaxDirectMemorySize", std::to_string(parse_size(split_at(word, '=').second, word)));
  } else {
    return false;
  }
  return true;
}

inline bool apply_assertions(options& settings, std::string_view word) {
  const auto [name, subject] = split_at(word, ':');
  const bool enables = word.starts_with("-e");
  if (is_one_of(name, "-ea -da -enableassertions -disableassertions")) {
    settings.assertions.push_back({std::string{subject}, enables});
  } else if (is_one_of(word, "-esa -dsa -enablesystemassertions -disablesystemassertions")) {
    settings.system_assertions = enables;
  } else {
    return false;
  }
  return true;
}

/// The class library reads the module options from properties. One whose name ends in a dot is numbered from 0.
inline bool apply_module_option(options& settings, std::string_view name, std::string_view value) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 9> properties{{
      {"--module-path", "jdk.module.path"},
      {"--upgrade-module-path", "jdk.module.upgrade.path"},
      {"--limit-modules", "jdk.module.limitmods"},
      {"--add-modules", "jdk.module.addmods."},
      {"--add-opens", "jdk.module.addopens."},
      {"--add-exports", "jdk.module.addexports."},
      {"--add-reads", "jdk.module.addreads."},
      {"--patch-module", "jdk.module.patch."},
      {"--enable-native-access", "jdk.module.enable.native.access."},
  }};
  for (const auto& [option, property] : properties) {
    if (option != name) continue;
    if (value.empty()) refuse({name, " needs a value"});
    int earlier = 0;
    for (const auto& each : settings.properties) earlier += static_cast<int>(each.first.starts_with(property));
    set_property(settings, property.ends_with('.') ? concat({property, earlier}) : std::string{property}, value);
    return true;
  }
  return false;
}

inline translation_mode parse_translation(std::string_view name) {
  if (name == "literal") return translation_mode::literal;
  if (name == "baseline") return translation_mode::baseline;
  if (name == "optimised") return translation_mode::optimised;
  if (name == "eager") return translation_mode::eager;
  refuse({"unknown translation mode '", name, "'; the modes are literal, baseline, optimised, eager"});
}

inline bool is_ignored(std::string_view word) {
  return is_one_of(word,
                   "-XX:* -server -client -Xint -Xmixed -Xcomp -Xbatch -Xshare:* -Xmn* -Xnoclassgc -Xlog -Xlog:* "
                   "-Xloggc:* -Xverify -Xverify:* -noverify -verify -Xcheck:jni -Xdebug -Xdiag -Xfuture -verbose:gc "
                   "-verbose:jni -verbose:module --illegal-access=*");
}

}  // namespace detail

/// False if `word` is none of java's options for its VM.
[[gnu::cold]] inline bool apply_java_option(command& result, std::string_view word) {
  options& settings = result.settings;
  const auto [name, value] = detail::split_at(word, '=');
  if (name == "-Djava.class.path") {
    result.class_path = value;
    return true;
  }
  if (name.starts_with("-D")) {
    if (name.size() > 2) set_property(settings, name.substr(2), value);
  } else if (is_one_of(word, "-verbose -verbose:class")) {
    settings.verbose_class = true;
  } else if (word == "--enable-preview") {
    settings.enable_preview = true;
  } else if (word == "-Xrs") {
    result.takes_signals = false;
  } else if (!detail::apply_size(settings, word) && !detail::apply_assertions(settings, word) &&
             !detail::apply_module_option(settings, name, value) && !detail::is_ignored(word)) {
    return false;
  }
  settings.vm_arguments.emplace_back(word);
  return true;
}

/// False if `word` is none of polyjvm's own options. They stay out of `vm_arguments`, which programs pass on to `java`.
[[gnu::cold]] inline bool apply_own_option(command& result, std::string_view word) {
  const auto [name, value] = detail::split_at(word, '=');
  if (!is_one_of(name, "--dispatch --loop --translation --gc-stress")) return false;
  if (value.empty()) refuse({name, " needs a value"});
  if (name == "--dispatch") result.dispatch = value;
  if (name == "--loop") result.loop = value;
  if (name == "--translation") result.translation = result.settings.translation = detail::parse_translation(value);
  if (name == "--gc-stress") result.settings.gc_stress = detail::parse_size(value, word, kibibyte);
  return true;
}

/// False if `word` is none of the options of `tools.hpp`.
[[gnu::cold]] inline bool apply_tool_option(command& result, std::string_view word) {
  const auto [name, value] = detail::split_at(word, '=');
  if (!is_one_of(name, "--trace --profile --record --record-limit --explain --disassemble --format")) return false;
  if (value.empty() && word != "--trace") refuse({name, " needs a value"});
  tool_choice& tools = result.tools;
  if (name == "--trace") {
    tools.traces = true;
    result.settings.trace_pattern = value;
  } else if (name == "--profile") {
    result.settings.profile_file = value;
  } else if (name == "--record") {
    tools.recording = value;
  } else if (name == "--record-limit") {
    tools.recording_limit = detail::parse_size(value, word);
  } else if (name == "--format") {
    tools.format = value;
  } else {
    if (tools.report != report_kind::none) refuse({"--explain and --disassemble take one class at a time"});
    tools.report = name == "--explain" ? report_kind::explanation : report_kind::disassembly;
    tools.subject = value;
  }
  return true;
}

[[gnu::cold]] inline void apply_vm_option(command& result, std::string_view word) {
  // The bootstrap loader reads only the JDK's image, so a patch of its modules would have no effect.
  if (is_one_of(word,
                "-javaagent:* -agentlib:* -agentpath:* -Xrun* -Xbootclasspath* "
                "--patch-module=java.* --patch-module=jdk.*")) {
    refuse({"the option ", word, " is not supported"});
  }
  if (apply_own_option(result, word) || apply_tool_option(result, word) || apply_java_option(result, word)) return;
  refuse({"unknown option ", word, "; --help lists the options"});
}

}  // namespace polyjvm::launcher
