// A class with one method under test, among a few made-up classes.
#pragma once

#include <string>

#include "../support/catch.hpp"
#include "classfile_support.hpp"
#include "polyjvm/verify/format.hpp"
#include "polyjvm/verify/verifier.hpp"

namespace polyjvm::classfile::testing {

/// `Subject` and `Sibling` extend `other/Base`, whose members are protected if they are named `guarded` or `clone`.
class small_world final : public verify::hierarchy {
 public:
  verify::class_handle verified_class() override { return is_hidden ? &hidden_subject : &subject; }
  verify::class_facts facts_of(verify::class_handle type) override { return *static_cast<const facts*>(type); }

  verify::class_handle load(std::string_view name) override {
    loads += concat({loads.empty() ? "" : " ", name});
    for (const facts* each : {&object, &base, &subject, &sibling, &text, &throwable, &failure, &runnable}) {
      if (each->name == name) return each;
    }
    throw_java(errors::no_class_definition, {name});
  }

  bool is_protected_in_other_package(verify::class_handle /*superclass*/, signature member) override {
    return member.name == "guarded" || member.name == "clone";
  }

  bool is_hidden = false;
  std::string loads;

 private:
  using facts = verify::class_facts;
  static constexpr facts object{"java/lang/Object"};
  static constexpr facts base{"other/Base", &object};
  static constexpr facts subject{"Subject", &base};
  static constexpr facts hidden_subject{"Subject", &base, false, true};
  static constexpr facts sibling{"Sibling", &base};
  static constexpr facts text{"java/lang/String", &object};
  static constexpr facts throwable{"java/lang/Throwable", &object};
  static constexpr facts failure{"Failure", &throwable};
  static constexpr facts runnable{"Runnable", &object, true};
};

using method_body = function_ref<void(code_writer&)>;

/// The method has eight locals and eight stack slots, and is static unless it is a constructor.
inline std::vector<std::uint8_t> subject_class(int version, signature method, method_body body) {
  class_writer type{access::super, "Subject", "other/Base"};
  type.major_version = static_cast<std::uint16_t>(version);
  type.add_field(0, "own", "I");
  code_writer code{type.pool, 8, 8};
  body(code);
  type.add_method(method.name == "<init>" ? 0 : access::static_, method.name, method.descriptor, {code.finish()});
  return type.finish();
}

inline std::string verify_bytes(byte_span content, small_world& world) {
  return outcome_of([&] {
    const class_file file = parse(content);
    verify::check_format(file);
    verify::verify_class(file, world);
  });
}

inline std::string verdict(int version, signature method, method_body body) {
  small_world world;
  return verify_bytes(subject_class(version, method, body), world);
}

inline std::string verdict(int version, std::string_view descriptor, method_body body) {
  return verdict(version, signature{"m", descriptor}, body);
}

inline auto rejected(const std::string& cause) { return Catch::Matchers::StartsWith("VerifyError: " + cause); }

}  // namespace polyjvm::classfile::testing
