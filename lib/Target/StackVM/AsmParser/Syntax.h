/// \file
/// The syntax of types, declarations and instructions. As everywhere in LLVM's
/// parsers, a function returns true when it has reported an error.

#ifndef STACKVM_ASMPARSER_SYNTAX_H
#define STACKVM_ASMPARSER_SYNTAX_H

#include "MCTargetDesc/TargetStreamer.h"
#include "llvm/MC/MCParser/MCAsmParser.h"

namespace llvm {
class MCInstrInfo;
} // namespace llvm

namespace llvm::StackVM {

inline StackVMTargetStreamer &streamerOf(MCAsmParser &Parser) {
  return static_cast<StackVMTargetStreamer &>(
      *Parser.getStreamer().getTargetStreamer());
}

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

/// Reads the immediates of \p MI, which has the opcode for \p Mnemonic.
bool parseImmediates(MCAsmParser &Parser, const MCInstrInfo &MII,
                     StringRef Mnemonic, MCInst &MI);

} // namespace llvm::StackVM

#endif
