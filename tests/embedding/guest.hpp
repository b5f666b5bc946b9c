// What the tests of embedding share. GUEST_CLASSES names the folder with the classes of the Java files here.
#pragma once

#include <polyjvm/embed/any_vm.hpp>

#include "../support/catch.hpp"

namespace pj = polyjvm;

inline constexpr std::string_view guest = "demo.Guest";

inline pj::options guest_options() {
  const char* classes = std::getenv("GUEST_CLASSES");
  if (classes == nullptr) throw std::runtime_error{"GUEST_CLASSES is not set"};
  return {.class_path = {classes}, .max_heap = 32 * pj::mebibyte};
}

/// A VM with the default policies, which only one file then has to compile.
pj::any_vm start(pj::options settings = guest_options());

/// One that collects so often that a forgotten root shows.
inline pj::any_vm start_under_stress() {
  pj::options settings = guest_options();
  settings.gc_stress = 16 * pj::kibibyte;
  return start(settings);
}

/// The class of the Java exception that `action` throws.
inline std::string thrown_by(pj::function_ref<void()> action) {
  try {
    action();
    return "nothing";
  } catch (const pj::java_throwable& error) {
    return error.class_name();
  }
}
