/// \file
/// The syntax of types, declarations and instructions. As everywhere in LLVM's
/// parsers, a function returns true when it has reported an error.

#ifndef STACKVM_ASMPARSER_ASMPARSER_H
#define STACKVM_ASMPARSER_ASMPARSER_H

#include "MCTargetDesc/TargetStreamer.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/TargetRegistry.h"

namespace llvm {
class MCInstrInfo;
} // namespace llvm

namespace llvm::StackVM {

inline StackVMTargetStreamer &streamerOf(MCAsmParser &Parser) {
  return static_cast<StackVMTargetStreamer &>(
      *Parser.getStreamer().getTargetStreamer());
}

/// Gives \p Symbol the type that the compiler knows for it, if it has none.
inline void askCompiler(MCAsmParser &Parser, const MCSymbolWasm &Symbol) {
  // `.type` makes a symbol a function without saying of what type.
  bool IsUnknown =
      Symbol.isFunction() ? !Symbol.getSignature() : !Symbol.getType();
  if (IsUnknown && streamerOf(Parser).Declare)
    streamerOf(Parser).Declare(Symbol.getName());
}

/// The opcode for each mnemonic.
const StringMap<unsigned> &mnemonics(const MCContext &Context,
                                     const MCInstrInfo &MII);

/// The opcodes whose encoding begins with \p Byte.
SmallVector<unsigned, 1> opcodesStartingWith(uint8_t Byte,
                                             const MCContext &Context,
                                             const MCInstrInfo &MII);

/// Reads a constant expression, which must lie from \p Min to \p Max.
bool parseNumber(MCAsmParser &Parser, int64_t &Value, int64_t Min, int64_t Max);

bool parseType(MCAsmParser &Parser, wasm::ValType &Type);

/// Reads `i32, f64`, or nothing.
bool parseTypes(MCAsmParser &Parser, SmallVectorImpl<wasm::ValType> &Types);

/// Reads `(i32, f64) -> (i32)`.
bool parseSignature(MCAsmParser &Parser, wasm::WasmSignature &Signature);

/// Whether \p Directive gives a symbol a type or an external name.
bool isDeclaration(StringRef Directive);

/// Reads the rest of such a directive's line, and declares its symbol.
bool parseDeclaration(MCAsmParser &Parser, StringRef Directive);

/// Reads the rest of a `.set` that gives a constant a new value, or of a
/// `.type` that says `@global`. LLVM's parser mishandles these, and reads all
/// others.
ParseStatus parseNewValue(MCAsmParser &Parser);
ParseStatus parseGlobalKind(MCAsmParser &Parser);

/// Reads the immediates of \p MI, which has the opcode for \p Mnemonic.
bool parseImmediates(MCAsmParser &Parser, const MCInstrInfo &MII,
                     StringRef Mnemonic, MCInst &MI);

void registerAsmParser(Target &T);

} // namespace llvm::StackVM

#endif
