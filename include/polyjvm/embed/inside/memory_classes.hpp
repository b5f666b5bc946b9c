// Classes that the host hands over as bytes.
#pragma once

#include "polyjvm/embed/inside/passage.hpp"

namespace polyjvm::embed {

/// Defines the classes of `options::class_files` in the system class loader, each after its supertypes.
class memory_classes {
 public:
  [[gnu::cold]] static void define_all(thread& self) {
    if (self.vm.settings.class_files.empty()) return;
    memory_classes all{self};
    for (entry& each : all.entries_) all.define(each);
  }

 private:
  struct entry {
    byte_span bytes;
    classfile::class_file file;
    bool is_begun = false;
  };

  explicit memory_classes(thread& self) : self_(self), loader_(system_loader(self)) {
    for (const std::vector<std::uint8_t>& bytes : self.vm.settings.class_files)
      entries_.push_back({bytes, classfile::parse(bytes)});
  }

  [[gnu::cold]] void define(entry& wanted) {
    if (std::exchange(wanted.is_begun, true)) return;
    const auto define_supertype = [&](std::uint16_t index) {
      const std::string_view name = wanted.file.pool.class_name(index);
      for (entry& each : entries_) {
        if (each.file.name() == name) define(each);
      }
    };
    if (wanted.file.super_index != 0) define_supertype(wanted.file.super_index);
    for (const std::uint16_t index : wanted.file.interfaces) define_supertype(index);
    const handle_scope scope{self_};
    const ref name = new_string(self_, classfile::dotted(wanted.file.name()));
    const ref bytes = new_byte_array(self_, wanted.bytes);
    call_on(self_, "defineClass", "(Ljava/lang/String;[BII)Ljava/lang/Class;",
            {loader_, name, bytes, 0, bytes.length()});
  }

  thread& self_;
  ref loader_;
  std::vector<entry> entries_;
};

}  // namespace polyjvm::embed
