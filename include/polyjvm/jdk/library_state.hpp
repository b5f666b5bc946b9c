// What the natives share with the class library's side of the VM.
#pragma once

#include "polyjvm/jdk/image.hpp"
#include "polyjvm/runtime/runtime.hpp"

namespace polyjvm::jdk {

/// Offsets of the fields that hot natives use, and of those that a subclass's field of the same name could hide. Each
/// is 0 until its class has loaded, and stays so if this JDK has no such field.
struct field_offsets {
  std::uint32_t class_module = 0;
  std::uint32_t class_component = 0;
  std::uint32_t class_domain = 0;
  std::uint32_t class_modifiers = 0;
  std::uint32_t class_is_primitive = 0;
  std::uint32_t loader_name = 0;
  std::uint32_t loader_lock_map = 0;
  std::uint32_t loader_unnamed_module = 0;
  std::uint32_t loader_modules = 0;  // the first of its named modules
  std::uint32_t module_record = 0;
  std::uint32_t module_next = 0;  // of the same loader
  std::uint32_t thread_address = 0;
  std::uint32_t thread_interrupted = 0;
  std::uint32_t thread_bindings = 0;  // of scoped values
  std::uint32_t thread_cache = 0;     // of the same
  std::uint32_t thread_holder = 0;    // the object that has the next four, where the Thread itself has not
  std::uint32_t thread_status = 0;
  std::uint32_t thread_daemon = 0;
  std::uint32_t thread_priority = 0;
  std::uint32_t thread_stack_size = 0;
  std::uint32_t throwable_backtrace = 0;
  std::uint32_t throwable_depth = 0;
  std::uint32_t member_overrides_access = 0;
  std::uint32_t field_owner = 0;
  std::uint32_t field_slot = 0;
  std::uint32_t field_type = 0;
  std::uint32_t builder_value = 0;
  std::uint32_t builder_coder = 0;
  std::uint32_t builder_count = 0;
};

/// The data of `jdk::library`, which natives reach in one step.
class library_state : public class_library {
 public:
  jdk::image image;
  field_offsets offsets;
  class_id class_loader_id = class_id::none;

  // Global roots.
  reference* boot_modules = nullptr;
  reference* boot_unnamed_module = nullptr;
  reference* main_thread_group = nullptr;

  std::mutex module_mutex;  // guards all module records
  std::uint64_t modules_made = 0;
  thread* reference_handler = nullptr;  // while it waits; guarded by the thread list's lock

 protected:
  explicit library_state(runtime& vm)
      : image(vm.settings.java_home + "/lib/modules"),
        boot_modules(vm.globals.add(nullptr)),
        boot_unnamed_module(vm.globals.add(nullptr)),
        main_thread_group(vm.globals.add(nullptr)) {}
  ~library_state() = default;
};

inline library_state& library_of(const thread& self) { return static_cast<library_state&>(*self.vm.library); }
inline const field_offsets& offsets_of(const thread& self) { return library_of(self).offsets; }

}  // namespace polyjvm::jdk
