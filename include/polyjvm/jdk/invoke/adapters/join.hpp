// The run-time half of string concatenation: a native that measures its arguments, and then allocates and fills the
// result once. Its first argument is a string with a letter for each further one: L for a String, or Z, C, I or J.
#pragma once

#include "polyjvm/runtime/allocation.hpp"
#include "polyjvm/runtime/implementation.hpp"

namespace polyjvm::jdk::invoke {

inline constexpr std::string_view join_name = "<join>";

namespace detail {

[[gnu::always_inline]] inline string_content content_of(const thread& self, slot string) {
  return {*object::at(self.base, from_slot<reference>(string)), self.vm.known};
}

[[gnu::always_inline]] inline std::uint64_t magnitude(std::int64_t number) {
  return number < 0 ? 0 - static_cast<std::uint64_t>(number) : static_cast<std::uint64_t>(number);
}

inline std::size_t decimal_length(std::int64_t number) {
  std::size_t length = number < 0 ? 2 : 1;
  std::uint64_t rest = magnitude(number);
  for (; rest >= 10000; rest /= 10000) length += 4;
  return length + static_cast<std::size_t>(rest >= 10) + static_cast<std::size_t>(rest >= 100) +
         static_cast<std::size_t>(rest >= 1000);
}

/// Gives `sink` each argument as Latin-1 text, UTF-16 text, a character or a number.
template <class Sink>
[[gnu::always_inline]] inline void feed(const thread& self, const slot* arguments, Sink& sink) {
  for (const std::uint8_t kind : content_of(self, *arguments++).bytes) {
    const slot value = *arguments++;
    if (kind == 'L' && from_slot<reference>(value) != reference::null) {
      const string_content content = content_of(self, value);
      content.is_latin1 ? sink.add(as_text(content.bytes)) : sink.add(content.utf16());
    } else if (kind == 'I' || kind == 'J') {
      sink.add(kind == 'I' ? std::int64_t{from_slot<std::int32_t>(value)} : from_slot<std::int64_t>(value));
      arguments += kind == 'J' ? 1 : 0;
    } else if (kind == 'C') {
      sink.add(from_slot<char16_t>(value));
    } else {
      sink.add(std::string_view{kind == 'L' ? "null" : (value & 1) != 0 ? "true" : "false"});
    }
  }
}

struct text_size {
  std::size_t length = 0;
  bool is_wide = false;

  std::size_t in_bytes() const { return is_wide ? 2 * length : length; }

  void add(std::string_view text) { length += text.size(); }
  void add(std::int64_t number) { length += decimal_length(number); }
  void add(std::u16string_view text) {
    length += text.size();
    is_wide = true;
  }
  void add(char16_t character) {
    ++length;
    is_wide = is_wide || character > 0xFF;
  }
};

template <class Unit>
struct text_writer {
  Unit* next;

  void add(std::string_view text) {
    next = std::copy_n(reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), next);
  }
  void add([[maybe_unused]] std::u16string_view text) {
    if constexpr (sizeof(Unit) == sizeof(char16_t)) next = std::copy(text.begin(), text.end(), next);
  }
  void add(char16_t character) { *next++ = static_cast<Unit>(character); }
  void add(std::int64_t number) {
    if (number < 0) *next = '-';
    Unit* digit = next += decimal_length(number);
    std::uint64_t rest = magnitude(number);
    for (; rest >= 10; rest /= 10) *--digit = static_cast<Unit>('0' + rest % 10);
    *--digit = static_cast<Unit>('0' + rest);
  }
};

inline text_size measure(const thread& self, const slot* arguments) {
  text_size size;
  feed(self, arguments, size);
  return size;
}

template <class Unit>
void write_text(const thread& self, const slot* arguments, object& bytes) {
  text_writer<Unit> writer{bytes.elements<Unit>().data()};
  feed(self, arguments, writer);
}

/// Makes the text in `bytes`, an array of the right size, the value of the new `string`.
inline slot complete(const thread& self, const slot* arguments, text_size size, object& string, object& bytes) {
  size.is_wide ? write_text<char16_t>(self, arguments, bytes) : write_text<std::uint8_t>(self, arguments, bytes);
  string.set(self.vm.known.string_value, reference_to(&bytes));
  string.set(self.vm.known.string_coder, size.is_wide);
  std::atomic_thread_fence(std::memory_order_release);  // a String's fields are final
  return to_slot(reference_to(&string));
}

inline bool join_in_buffer(thread& self, const slot* arguments) {
  const well_known& known = self.vm.known;
  const text_size size = measure(self, arguments);
  const std::size_t bytes_size = array_size(size.in_bytes(), 0);
  if (!self.buffer.has_room(known.string->instance_size + bytes_size)) return false;
  object& string = *self.buffer.take(known.string->instance_size);
  object& bytes = *self.buffer.take(bytes_size);
  string.type_id = known.string->id();
  bytes.type_id = known.byte_array->id();
  bytes.set(object::length_offset, static_cast<std::int32_t>(size.in_bytes()));
  self.result = complete(self, arguments, size, string, bytes);
  return true;
}

inline slot join_anywhere(thread& self, const slot* arguments_end, void* joining) {
  const slot* arguments = arguments_end - static_cast<const method*>(joining)->argument_slots;
  const text_size size = measure(self, arguments);
  if (size.in_bytes() > std::size_t{std::numeric_limits<std::int32_t>::max()}) {
    throw_java(errors::out_of_memory, {"Overflow: String length out of range"});
  }
  const ref bytes = new_array(self, *self.vm.known.byte_array, static_cast<std::int64_t>(size.in_bytes()));
  const ref string = new_object(self, *self.vm.known.string);
  return complete(self, arguments, size, string.raw(), bytes.raw());
}

}  // namespace detail

inline implementation join_implementation(const method& joining) {
  return {.native = {detail::join_anywhere, const_cast<method*>(&joining)}, .shortcut = detail::join_in_buffer};
}

}  // namespace polyjvm::jdk::invoke
