// Exceptions from Java to the host, and back.
#pragma once

#include <exception>

#include "polyjvm/embed/errors.hpp"
#include "polyjvm/embed/inside/passage.hpp"
#include "polyjvm/runtime/presence.hpp"

namespace polyjvm::embed {

namespace detail {

inline constexpr int most_causes = 16;
/// An exception that ends a runaway recursion passes through thousands of callbacks, and must not be copied in full by
/// each.
inline constexpr int deepest_full_copy = 16;

/// Null if the method throws in its turn: the first exception matters more.
[[gnu::cold]] inline ref ask(thread& self, ref throwable, std::string_view name, std::string_view descriptor) {
  ref answer;
  catch_java(self, [&] { answer = call_on<ref>(self, name, descriptor, {throwable}); });
  return answer;
}

[[gnu::cold]] inline std::string text_or_empty(thread& self, ref string) { return string ? text_of(self, string) : ""; }

[[gnu::cold]] inline std::vector<stack_frame> frames_of(thread& self, ref throwable) {
  const ref elements = ask(self, throwable, "getStackTrace", "()[Ljava/lang/StackTraceElement;");
  std::vector<stack_frame> frames;
  for (std::int32_t index = 0; elements && index < elements.length(); ++index) {
    const handle_scope scope{self};
    const ref element = elements.at(index);
    if (!element) continue;
    const auto text = [&](std::string_view name) { return text_or_empty(self, element.get<ref>(name)); };
    frames.push_back(
        {text("declaringClass"), text("methodName"), text("fileName"), element.get<std::int32_t>("lineNumber")});
  }
  return frames;
}

/// `effects` are the exceptions that this one has caused. Causes may form a circle.
[[gnu::cold]] inline java_throwable copy_of(context at, ref throwable, std::vector<ref>& effects) {
  java_throwable::facts facts{.class_name = throwable.type().external_name(), .original = {at.vm, throwable}};
  facts.message = text_or_empty(at.self, ask(at.self, throwable, "getMessage", "()Ljava/lang/String;"));
  if (presence::depth() > deepest_full_copy) return java_throwable{std::move(facts)};
  facts.frames = frames_of(at.self, throwable);
  effects.push_back(throwable);
  const ref cause = ask(at.self, throwable, "getCause", "()Ljava/lang/Throwable;");
  if (cause && std::ssize(effects) <= most_causes && std::ranges::count(effects, cause) == 0) {
    facts.cause = std::make_shared<const java_throwable>(copy_of(at, cause, effects));
  }
  return java_throwable{std::move(facts)};
}

[[noreturn, gnu::cold]] inline void throw_named(thread& self, const java_throwable& error) {
  java_class& type = class_for_name(self, error.class_name(), system_loader(self));
  const method* constructor = type.methods.find({"<init>", "(Ljava/lang/String;)V"});
  if (constructor == nullptr || type.is_abstract() || !is_subtype(type, boot_class(self, "java/lang/Throwable"))) {
    throw_java("java/lang/RuntimeException", {error.what()});
  }
  initialise(self, type);
  const ref made = new_object(self, type);
  call_method(self, *constructor, {made, new_string(self, error.message())});
  throw_object(self, made);
}

}  // namespace detail

[[noreturn, gnu::cold]] inline void throw_to_host(context at, ref throwable) {
  std::vector<ref> effects;
  throw detail::copy_of(at, throwable, effects);
}

/// An exception that came from this VM goes back as the same object.
[[noreturn, gnu::cold]] inline void throw_to_java(context at, const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const java_throwable& error) {
    if (error.original().owner() == &at.vm) throw_object(at.self, error.original().in(at));
    detail::throw_named(at.self, error);
  } catch (const std::bad_alloc& error) {
    throw_java(errors::out_of_memory, {error.what()});
  } catch (const std::invalid_argument& error) {
    throw_java(errors::illegal_argument, {error.what()});
  } catch (const std::out_of_range& error) {
    throw_java("java/lang/IndexOutOfBoundsException", {error.what()});
  } catch (const std::exception& error) {
    throw_java("java/lang/RuntimeException", {error.what()});
  } catch (...) {
    throw_java("java/lang/RuntimeException", {"The host has thrown something that is no std::exception"});
  }
}

}  // namespace polyjvm::embed
