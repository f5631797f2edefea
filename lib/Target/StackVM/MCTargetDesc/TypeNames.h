/// \file
/// Types as the assembler spells them.

#ifndef STACKVM_MCTARGETDESC_TYPENAMES_H
#define STACKVM_MCTARGETDESC_TYPENAMES_H

#include "llvm/BinaryFormat/Wasm.h"
#include "llvm/Support/raw_ostream.h"

namespace llvm::StackVM {

StringRef typeName(wasm::ValType Type);

/// Prints `i32, f64`.
void printTypes(raw_ostream &OS, ArrayRef<wasm::ValType> Types);

/// Prints `(i32, f64) -> (i32)`.
void printSignature(raw_ostream &OS, const wasm::WasmSignature &Signature);

} // namespace llvm::StackVM

#endif
