// Typed access to raw memory.
#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace polyjvm {

using byte_span = std::span<const std::uint8_t>;

inline constexpr std::size_t kibibyte = std::size_t{1} << 10;
inline constexpr std::size_t mebibyte = std::size_t{1} << 20;
inline constexpr std::size_t gibibyte = std::size_t{1} << 30;

template <class T>
[[gnu::always_inline]] inline T load(const void* address) {
  T value;
  std::memcpy(&value, address, sizeof value);
  return value;
}

template <class T>
[[gnu::always_inline]] inline void store(void* address, T value) {
  std::memcpy(address, &value, sizeof value);
}

/// An atomic view of naturally aligned memory.
template <class T>
[[gnu::always_inline]] inline std::atomic_ref<T> atomic_at(const void* address) {
  return std::atomic_ref<T>{*static_cast<T*>(const_cast<void*>(address))};
}

/// The address `distance` bytes from `address`, as a `T*`.
template <class T = std::byte>
[[gnu::always_inline]] inline T* offset_by(const void* address, std::ptrdiff_t distance) {
  return reinterpret_cast<T*>(static_cast<std::byte*>(const_cast<void*>(address)) + distance);
}

[[gnu::always_inline]] inline std::ptrdiff_t bytes_between(const void* from, const void* to) {
  return static_cast<const std::byte*>(to) - static_cast<const std::byte*>(from);
}

/// Rounds up to a multiple of `alignment`, a power of two.
constexpr std::size_t align_up(std::size_t size, std::size_t alignment) {
  return (size + alignment - 1) & ~(alignment - 1);
}

/// A hash for short names, a word at a time and inline; `std::hash` takes four times as long on them.
inline std::uint32_t hash_text(std::string_view text) {
  constexpr std::uint64_t odd = 0x9E3779B97F4A7C15U;
  std::uint64_t hash = text.size();
  const auto mix = [&](std::uint64_t word) { hash = (std::rotl(hash, 29) ^ word) * odd; };
  if (text.size() < 8) {
    std::uint64_t word = 0;
    for (const char each : text) word = word << 8 | static_cast<std::uint8_t>(each);
    mix(word);
  } else {
    for (std::size_t next = 0; next + 8 < text.size(); next += 8) mix(load<std::uint64_t>(text.data() + next));
    mix(load<std::uint64_t>(text.data() + text.size() - 8));
  }
  return static_cast<std::uint32_t>((hash ^ hash >> 32) * odd >> 32);
}

inline std::string_view as_text(byte_span bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

}  // namespace polyjvm
