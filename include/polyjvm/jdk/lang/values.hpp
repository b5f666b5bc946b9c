// Small Java values that several natives make.
#pragma once

#include "polyjvm/native/native_table.hpp"
#include "polyjvm/runtime/initialisation.hpp"

namespace polyjvm::jdk {

[[gnu::noinline]] inline ref new_array_of(thread& self, std::string_view boot_class_name, std::size_t length) {
  return new_array(self, array_of(self, boot_class(self, boot_class_name)), static_cast<std::int64_t>(length));
}

[[gnu::noinline]] inline ref string_array_of(thread& self, std::span<const std::string> texts) {
  const ref result = new_array_of(self, "java/lang/String", texts.size());
  for (std::size_t index = 0; index < texts.size(); ++index) {
    const handle_scope scope{self};
    result.set_at(static_cast<std::int32_t>(index), new_string(self, texts[index]));
  }
  return result;
}

/// A ByteBuffer over memory that it does not own.
inline ref direct_buffer_over(thread& self, const void* address, std::size_t size) {
  constexpr std::string_view name = "java/nio/DirectByteBuffer";
  const auto start = reinterpret_cast<std::int64_t>(address);
  return boot_class(self, name).methods.find({"<init>", "(JJ)V"}) != nullptr
             ? construct(self, name, "(JJ)V", {start, static_cast<std::int64_t>(size)})
             : construct(self, name, "(JI)V", {start, static_cast<std::int32_t>(size)});
}

/// Whether `count` elements from `start` on lie inside `length`.
constexpr bool is_within(std::int32_t start, std::int32_t count, std::int32_t length) {
  return (start | count) >= 0 && count <= length - start;
}

}  // namespace polyjvm::jdk
