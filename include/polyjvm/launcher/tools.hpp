// The options that look into a class or a run: --disassemble, --explain, --trace, --profile and --record.
#pragma once

#include "polyjvm/launcher/command.hpp"
#include "polyjvm/launcher/named_engine.hpp"
#include "polyjvm/launcher/usage.hpp"
#include "polyjvm/observe/disassembly.hpp"
#include "polyjvm/observe/explanation.hpp"
#include "polyjvm/observe/op_listing.hpp"
#include "polyjvm/observe/profiler.hpp"
#include "polyjvm/observe/recorder.hpp"
#include "polyjvm/observe/tracer.hpp"
#include "polyjvm/support/read_file.hpp"
#include "polyjvm/verify/format.hpp"

namespace polyjvm::launcher {

inline void print_report(const std::string& text) {
  if (std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0)
    refuse({"cannot write the report: ", std::strerror(errno)});
}

/// A class file that is named as a file needs no JDK. False if the command is another.
[[gnu::cold]] inline bool disassemble_file(const command& request) {
  const std::string& path = request.job.name;
  if (request.tools.report != report_kind::disassembly || !path.ends_with(".class")) return false;
  if (request.tools.format == "ops") refuse({"--format=ops needs the name of a class on the class path, not a file"});
  const std::optional<std::string> content = read_file(path);
  if (!content) refuse({"cannot read ", path, ": ", std::strerror(errno)});
  const classfile::class_file file =
      classfile::parse({reinterpret_cast<const std::uint8_t*>(content->data()), content->size()});
  verify::check_format(file);
  print_report(observe::disassemble(file, [](std::string& /*text*/, std::size_t /*position*/) {}));
  return true;
}

/// Adds the observers that the command asks for, and makes its job the report on a class if it asks for one.
[[gnu::cold]] inline void attach_tools(command& request, const std::string& policy, const interpreter::engine& engine) {
  options& settings = request.settings;
  const tool_choice& tools = request.tools;
  if (tools.traces) settings.observers.push_back(observe::make_tracer(settings));
  if (!settings.profile_file.empty())
    settings.observers.push_back(std::make_shared<observe::profiler>(settings.profile_file, policy));
  if (!tools.recording.empty()) {
    settings.observers.push_back(std::make_shared<observe::recorder>(tools.recording, tools.recording_limit));
  }
  if (tools.report == report_kind::none) return;
  request.job.links_inspected = tools.report == report_kind::explanation || tools.format == "ops";
  request.job.inspect = [tools, policy, &engine](runtime& vm, const java_class& type) {
    if (tools.report == report_kind::explanation) {
      const observe::explanation facts{type, engine};
      return print_report(tools.format == "dot" ? facts.as_dot() : facts.as_text(policy));
    }
    if (type.is_array()) refuse({"an array type has no class file"});
    print_report(observe::disassemble(type.file, [&](std::string& text, std::size_t position) {
      if (tools.format == "ops") observe::add_ops(text, *vm.executor, type.methods[position]);
    }));
  };
}

}  // namespace polyjvm::launcher
