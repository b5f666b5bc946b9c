// A shape as class files, with a class `Driver` that makes the calls.
#pragma once

#include "../../tests/support/temporary_folder.hpp"
#include "shape.hpp"

namespace micro {

using classfile::class_writer;
using classfile::code_writer;
using classfile::opcode;

inline constexpr unsigned public_static = access::public_ | access::static_;

inline void save(const temporary_folder& folder, const std::string& name, class_writer& writer) {
  writer.major_version = 49;  // the last that needs no stack maps
  const std::vector<std::uint8_t> bytes = writer.finish();
  folder.write(name + ".class", as_text(bytes));
}

/// It does nothing, but is too long to be inlined. A `nop` is translated to no op at all.
inline classfile::raw_attribute padded_body(class_writer& writer) {
  code_writer code{writer.pool, 0, 1};
  while (code.pc() < 400) code.emit(opcode::nop);
  return code.return_('V').finish();
}

inline void write_class(const temporary_folder& folder, const testing::class_outline& type) {
  class_writer writer{type.flags, type.name, type.super};
  for (const std::string& each : type.interfaces) writer.add_interface(each);
  if ((type.flags & access::interface) != 0) {
    for (const testing::method_sketch& each : type.methods) writer.add_method(each.flags, each.name, each.descriptor);
  } else {
    for (const testing::method_sketch& each : type.methods) {
      writer.add_method(each.flags, each.name, each.descriptor, {padded_body(writer)});
    }
    code_writer constructor{writer.pool, 1, 1};
    constructor.load('L', 0).invoke(opcode::invokespecial, type.super, "<init>", "()V").return_('V');
    writer.add_method(access::public_, "<init>", "()V", {constructor.finish()});
  }
  save(folder, type.name, writer);
}

/// `for (int i = 0; i < array.length; ++i) body`, with the array in local 1 and `i` in local 2. Then it returns.
inline classfile::raw_attribute ending_in_loop(code_writer& code, const auto& write_body) {
  code.emit(opcode::iconst_0).store('I', 2);
  const std::uint16_t top = code.pc();
  const std::uint16_t exit = code.load('I', 2).load('L', 1).emit(opcode::arraylength).branch_forward(opcode::if_icmpge);
  write_body(code.load('L', 1).load('I', 2));
  code.emit(opcode::iinc, 2).bytecode.u1(1);
  return code.emit(opcode::goto_, top).land(exit).return_('V').finish();
}

/// `fill(order)` makes the receivers, from a digit or a later character for each. `virtual()`, `interface()` and
/// `static()` make one call with each receiver.
inline void write_driver(const temporary_folder& folder, const shape& form) {
  const std::string name = form.qualified("Driver");
  const std::string array = concat({"[L", form.base(), ";"});
  class_writer writer{access::public_, name};
  writer.add_field(access::static_, "receivers", array);
  writer.add_method(public_static, shape::target, "(Ljava/lang/Object;)V", {padded_body(writer)});

  code_writer fill{writer.pool, 5, 4};
  fill.emit(opcode::bipush, form.chains()).type(opcode::anewarray, form.base()).store('L', 3);
  for (int chain = 0; chain < form.chains(); ++chain) {
    fill.load('L', 3).emit(opcode::bipush, chain).type(opcode::new_, form.leaf(chain)).emit(opcode::dup);
    fill.invoke(opcode::invokespecial, form.leaf(chain), "<init>", "()V").emit(opcode::aastore);
  }
  fill.load('L', 0).invoke(opcode::invokevirtual, "java/lang/String", "length", "()I");
  fill.type(opcode::anewarray, form.base()).emit(opcode::dup).store('L', 1);
  fill.field(opcode::putstatic, name, "receivers", array);
  const auto store_receiver = [](code_writer& code) {
    code.load('L', 3).load('L', 0).load('I', 2).invoke(opcode::invokevirtual, "java/lang/String", "charAt", "(I)C");
    code.emit(opcode::bipush, '0').emit(opcode::isub).emit(opcode::aaload).emit(opcode::aastore);
  };
  writer.add_method(public_static, "fill", "(Ljava/lang/String;)V", {ending_in_loop(fill, store_receiver)});

  const auto add_loop = [&](const char* kind, opcode invoke, const std::string& owner, const char* descriptor) {
    code_writer loop{writer.pool, 2, 3};
    loop.field(opcode::getstatic, name, "receivers", array).store('L', 1);
    const auto call = [&](code_writer& code) {
      code.emit(opcode::aaload).invoke(invoke, owner, shape::target, descriptor);
    };
    writer.add_method(public_static, kind, "()V", {ending_in_loop(loop, call)});
  };
  add_loop("virtual", opcode::invokevirtual, form.referenced(false), "()V");
  add_loop("interface", opcode::invokeinterface, form.referenced(true), "()V");
  add_loop("static", opcode::invokestatic, name, "(Ljava/lang/Object;)V");
  save(folder, name, writer);
}

}  // namespace micro
