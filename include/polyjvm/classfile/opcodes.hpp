// The instruction set (JVMS 6.5), in the order of the opcodes.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace polyjvm::classfile {

// X(name, operands, effect on the operand stack). An effect lists what is popped, '>', and what is pushed, top last:
// I J F D for numbers, L for a reference, R for a return address, and small letters for single slots of any type.
// It is empty where the operands decide.
// clang-format off
#define POLYJVM_OPCODES(X) \
  X(nop, none, ">") X(aconst_null, none, ">L") X(iconst_m1, none, ">I") X(iconst_0, none, ">I") \
  X(iconst_1, none, ">I") X(iconst_2, none, ">I") X(iconst_3, none, ">I") X(iconst_4, none, ">I") \
  X(iconst_5, none, ">I") X(lconst_0, none, ">J") X(lconst_1, none, ">J") X(fconst_0, none, ">F") \
  X(fconst_1, none, ">F") X(fconst_2, none, ">F") X(dconst_0, none, ">D") X(dconst_1, none, ">D") \
  X(bipush, byte, ">I") X(sipush, short_, ">I") X(ldc, narrow_constant, "") X(ldc_w, constant, "") \
  X(ldc2_w, constant, "") X(iload, local, ">I") X(lload, local, ">J") X(fload, local, ">F") X(dload, local, ">D") \
  X(aload, local, ">L") X(iload_0, none, ">I") X(iload_1, none, ">I") X(iload_2, none, ">I") X(iload_3, none, ">I") \
  X(lload_0, none, ">J") X(lload_1, none, ">J") X(lload_2, none, ">J") X(lload_3, none, ">J") X(fload_0, none, ">F") \
  X(fload_1, none, ">F") X(fload_2, none, ">F") X(fload_3, none, ">F") X(dload_0, none, ">D") X(dload_1, none, ">D") \
  X(dload_2, none, ">D") X(dload_3, none, ">D") X(aload_0, none, ">L") X(aload_1, none, ">L") X(aload_2, none, ">L") \
  X(aload_3, none, ">L") X(iaload, none, "LI>I") X(laload, none, "LI>J") X(faload, none, "LI>F") \
  X(daload, none, "LI>D") X(aaload, none, "LI>L") X(baload, none, "LI>I") X(caload, none, "LI>I") \
  X(saload, none, "LI>I") X(istore, local, "I>") X(lstore, local, "J>") X(fstore, local, "F>") \
  X(dstore, local, "D>") X(astore, local, "L>") X(istore_0, none, "I>") X(istore_1, none, "I>") \
  X(istore_2, none, "I>") X(istore_3, none, "I>") X(lstore_0, none, "J>") X(lstore_1, none, "J>") \
  X(lstore_2, none, "J>") X(lstore_3, none, "J>") X(fstore_0, none, "F>") X(fstore_1, none, "F>") \
  X(fstore_2, none, "F>") X(fstore_3, none, "F>") X(dstore_0, none, "D>") X(dstore_1, none, "D>") \
  X(dstore_2, none, "D>") X(dstore_3, none, "D>") X(astore_0, none, "L>") X(astore_1, none, "L>") \
  X(astore_2, none, "L>") X(astore_3, none, "L>") X(iastore, none, "LII>") X(lastore, none, "LIJ>") \
  X(fastore, none, "LIF>") X(dastore, none, "LID>") X(aastore, none, "LIL>") X(bastore, none, "LII>") \
  X(castore, none, "LII>") X(sastore, none, "LII>") X(pop, none, "a>") X(pop2, none, "ab>") X(dup, none, "a>aa") \
  X(dup_x1, none, "ab>bab") X(dup_x2, none, "abc>cabc") X(dup2, none, "ab>abab") X(dup2_x1, none, "abc>bcabc") \
  X(dup2_x2, none, "abcd>cdabcd") X(swap, none, "ab>ba") X(iadd, none, "II>I") X(ladd, none, "JJ>J") \
  X(fadd, none, "FF>F") X(dadd, none, "DD>D") X(isub, none, "II>I") X(lsub, none, "JJ>J") X(fsub, none, "FF>F") \
  X(dsub, none, "DD>D") X(imul, none, "II>I") X(lmul, none, "JJ>J") X(fmul, none, "FF>F") X(dmul, none, "DD>D") \
  X(idiv, none, "II>I") X(ldiv, none, "JJ>J") X(fdiv, none, "FF>F") X(ddiv, none, "DD>D") X(irem, none, "II>I") \
  X(lrem, none, "JJ>J") X(frem, none, "FF>F") X(drem, none, "DD>D") X(ineg, none, "I>I") X(lneg, none, "J>J") \
  X(fneg, none, "F>F") X(dneg, none, "D>D") X(ishl, none, "II>I") X(lshl, none, "JI>J") X(ishr, none, "II>I") \
  X(lshr, none, "JI>J") X(iushr, none, "II>I") X(lushr, none, "JI>J") X(iand, none, "II>I") X(land, none, "JJ>J") \
  X(ior, none, "II>I") X(lor, none, "JJ>J") X(ixor, none, "II>I") X(lxor, none, "JJ>J") X(iinc, increment, ">") \
  X(i2l, none, "I>J") X(i2f, none, "I>F") X(i2d, none, "I>D") X(l2i, none, "J>I") X(l2f, none, "J>F") \
  X(l2d, none, "J>D") X(f2i, none, "F>I") X(f2l, none, "F>J") X(f2d, none, "F>D") X(d2i, none, "D>I") \
  X(d2l, none, "D>J") X(d2f, none, "D>F") X(i2b, none, "I>I") X(i2c, none, "I>I") X(i2s, none, "I>I") \
  X(lcmp, none, "JJ>I") X(fcmpl, none, "FF>I") X(fcmpg, none, "FF>I") X(dcmpl, none, "DD>I") X(dcmpg, none, "DD>I") \
  X(ifeq, branch, "I>") X(ifne, branch, "I>") X(iflt, branch, "I>") X(ifge, branch, "I>") X(ifgt, branch, "I>") \
  X(ifle, branch, "I>") X(if_icmpeq, branch, "II>") X(if_icmpne, branch, "II>") X(if_icmplt, branch, "II>") \
  X(if_icmpge, branch, "II>") X(if_icmpgt, branch, "II>") X(if_icmple, branch, "II>") X(if_acmpeq, branch, "LL>") \
  X(if_acmpne, branch, "LL>") X(goto_, branch, ">") X(jsr, branch, ">R") X(ret, local, ">") \
  X(tableswitch, table, "I>") X(lookupswitch, lookup, "I>") X(ireturn, none, "I>") X(lreturn, none, "J>") \
  X(freturn, none, "F>") X(dreturn, none, "D>") X(areturn, none, "L>") X(return_, none, ">") \
  X(getstatic, constant, "") X(putstatic, constant, "") X(getfield, constant, "") X(putfield, constant, "") \
  X(invokevirtual, constant, "") X(invokespecial, constant, "") X(invokestatic, constant, "") \
  X(invokeinterface, padded_constant, "") X(invokedynamic, padded_constant, "") X(new_, constant, ">L") \
  X(newarray, byte, "I>L") X(anewarray, constant, "I>L") X(arraylength, none, "L>I") X(athrow, none, "L>") \
  X(checkcast, constant, "L>L") X(instanceof, constant, "L>I") X(monitorenter, none, "L>") \
  X(monitorexit, none, "L>") X(wide, wide, "") X(multianewarray, dimensions, "") X(ifnull, branch, "L>") \
  X(ifnonnull, branch, "L>") X(goto_w, wide_branch, ">") X(jsr_w, wide_branch, ">R")
// clang-format on

enum class opcode : std::uint8_t {
#define POLYJVM_NAME(name, operands, effect) name,
  POLYJVM_OPCODES(POLYJVM_NAME)
#undef POLYJVM_NAME
};

enum class operand_format : std::uint8_t {
  none,
  byte,             // s1
  short_,           // s2
  local,            // u1, or u2 after `wide`
  increment,        // u1 and s1, or u2 and s2 after `wide`
  narrow_constant,  // u1 index
  constant,         // u2 index
  padded_constant,  // u2 index and two more bytes
  dimensions,       // u2 index and u1
  branch,           // s2
  wide_branch,      // s4
  table,
  lookup,
  wide,
};

/// The number of slots that values of these types take on the operand stack or among the locals.
constexpr int slot_count(std::string_view types) {
  int slots = 0;
  for (const char type : types) slots += type == 'J' || type == 'D' ? 2 : 1;
  return slots;
}

struct opcode_info {
  constexpr opcode_info(std::string_view identifier, operand_format format, std::string_view effect)
      : name(identifier.substr(0, identifier.find_last_not_of('_') + 1)),
        pops(effect.substr(0, effect.find('>'))),
        pushes(effect.substr(effect.find('>') + 1)),
        operands(format),
        has_fixed_effect(!effect.empty()),
        popped_slots(static_cast<std::uint8_t>(slot_count(pops))),
        pushed_slots(static_cast<std::uint8_t>(slot_count(pushes))) {}

  std::string_view name;
  std::string_view pops;
  std::string_view pushes;
  operand_format operands;
  bool has_fixed_effect;
  std::uint8_t popped_slots;
  std::uint8_t pushed_slots;
};

inline constexpr std::array<opcode_info, 202> opcode_table{{
#define POLYJVM_INFO(name, operands, effect) {#name, operand_format::operands, effect},
    POLYJVM_OPCODES(POLYJVM_INFO)
#undef POLYJVM_INFO
}};

#undef POLYJVM_OPCODES

constexpr const opcode_info& info(opcode code) { return opcode_table[static_cast<std::size_t>(code)]; }

constexpr bool in_range(opcode code, opcode first, opcode last) { return first <= code && code <= last; }
constexpr int operator-(opcode code, opcode first) { return static_cast<int>(code) - static_cast<int>(first); }
constexpr opcode operator+(opcode first, int distance) {
  return static_cast<opcode>(static_cast<int>(first) + distance);
}

constexpr bool is_return(opcode code) { return in_range(code, opcode::ireturn, opcode::return_); }
constexpr bool is_invoke(opcode code) { return in_range(code, opcode::invokevirtual, opcode::invokedynamic); }
constexpr bool is_switch(opcode code) { return code == opcode::tableswitch || code == opcode::lookupswitch; }

/// Whether control can go on to the next instruction. After `jsr` it does so only through `ret`.
constexpr bool falls_through(opcode code) {
  return !in_range(code, opcode::goto_, opcode::return_) && code != opcode::athrow && code < opcode::goto_w;
}

}  // namespace polyjvm::classfile
