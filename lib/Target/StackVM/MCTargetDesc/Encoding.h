/// \file
/// What Machine/Instr/Formats.td says of each instruction's encoding, and the
/// ways in which an immediate can name a symbol.

#ifndef STACKVM_MCTARGETDESC_ENCODING_H
#define STACKVM_MCTARGETDESC_ENCODING_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/BinaryFormat/Wasm.h"
#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrDesc.h"

namespace llvm::StackVM {

/// How an instruction's immediates are written.
enum class Format : uint8_t {
  NoImmediates,
  Indices,
  I32Constant,
  I64Constant,
  F32Constant,
  F64Constant,
  MemoryAccess,
  IndirectCall,
  BlockType,
  BranchTable,
  Bytes,
  V128Constant,
  TypeIndex,
  CatchList,
  ZeroByte,
};

/// A view of an instruction's TSFlags.
class Encoding {
public:
  explicit Encoding(const MCInstrDesc &Desc) : Flags(Desc.TSFlags) {}

  /// Zero if the opcode is a single byte.
  uint8_t prefix() const { return field(16, 8); }
  uint16_t opcode() const { return field(0, 16); }
  Format format() const { return static_cast<Format>(field(24, 4)); }
  /// Also the natural alignment.
  unsigned log2AccessSize() const { return field(28, 3); }
  bool mayTrap() const { return field(31, 1); }

private:
  unsigned field(unsigned Low, unsigned Width) const {
    return (Flags >> Low) & ((1U << Width) - 1);
  }

  uint64_t Flags;
};

/// The places of a MemoryAccess's operands, counted from the end of its defs.
enum AccessOperand : uint8_t { AccessAlign, AccessOffset, AccessBase };

/// The place of an access's lane in an MCInst, which has no base.
constexpr unsigned AccessLane = AccessOffset + 1;

/// Which of a symbol's numbers is meant, as in `symbol@FUNCINDEX`. A
/// MachineOperand holds one as its target flags.
enum Specifier : uint8_t {
  SpecNone,
  SpecFunctionIndex,
  SpecTypeIndex,
  SpecGOT,        ///< The global that holds its address.
  SpecGOTTLS,     ///< The same, for a thread-local variable.
  SpecMemoryBase, ///< Its distance from `__memory_base`.
  SpecTableBase,  ///< Its distance from `__table_base`.
  SpecTLSBase,    ///< Its distance from `__tls_base`.
};

/// One clause of a CatchList.
struct CatchClause {
  uint8_t Kind;
  const MCOperand *Tag; ///< Null if the clause catches every tag.
  int64_t Depth;

  static bool hasTag(int64_t Kind) {
    return Kind == wasm::WASM_OPCODE_CATCH ||
           Kind == wasm::WASM_OPCODE_CATCH_REF;
  }
};

inline SmallVector<CatchClause, 2> catchClauses(const MCInst &MI) {
  SmallVector<CatchClause, 2> Clauses;
  for (const MCOperand *Next = MI.begin() + 1; Next != MI.end();) {
    auto Kind = static_cast<uint8_t>(Next++->getImm());
    const MCOperand *Tag = CatchClause::hasTag(Kind) ? Next++ : nullptr;
    Clauses.push_back({Kind, Tag, Next++->getImm()});
  }
  return Clauses;
}

/// LEB128 numbers, padded to full length so that the linker can patch them.
enum FixupKind : MCFixupKind {
  FixupSigned32 = FirstTargetFixupKind,
  FixupSigned64,
  FixupUnsigned32,
  FixupUnsigned64,
};

inline unsigned paddedSize(MCFixupKind Kind) {
  return Kind == FixupSigned64 || Kind == FixupUnsigned64 ? 10 : 5;
}

} // namespace llvm::StackVM

#endif
