// Loading native libraries. The natives of the JDK's own are built in, and JNI is not supported.
#pragma once

#include "polyjvm/jdk/lang/values.hpp"

namespace polyjvm::jdk::lang {

inline ref find_built_in_library(thread& self, ref file) {
  const std::string file_name = text_of(self, file);
  for (const char* name : {"java", "nio", "net", "zip", "jimage", "extnet", "management", "management_ext", "prefs"}) {
    if (file_name == concat({"lib", name, ".so"})) return new_string(self, std::string_view{name});
  }
  return nullptr;
}

inline bool load_library(thread& self, ref library, ref name, bool is_built_in, bool /*is_jni*/, bool must_throw) {
  if (is_built_in) {
    library.set("handle", std::int64_t{-1});
  } else if (must_throw) {
    throw_java(errors::unsatisfied_link,
               {"cannot load ", text_of(self, name), ": this VM does not support JNI libraries"});
  }
  return is_built_in;
}

[[gnu::cold]] inline void bind_native_libraries(native_table& natives) {
  natives.in("jdk/internal/loader/NativeLibraries")
      .add("findBuiltinLib", find_built_in_library)
      .add("load", load_library)
      .add_empty("unload")
      .add("findEntry0", +[](ref /*library*/, ref /*symbol*/) { return std::int64_t{0}; });
}

}  // namespace polyjvm::jdk::lang
