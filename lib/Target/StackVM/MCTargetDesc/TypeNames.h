/// \file
/// Types as the assembler spells them.

#ifndef STACKVM_MCTARGETDESC_TYPENAMES_H
#define STACKVM_MCTARGETDESC_TYPENAMES_H

#include "llvm/BinaryFormat/Wasm.h"
#include "llvm/Support/raw_ostream.h"

namespace llvm::StackVM {

/// The kinds of a `try_table`'s clauses, by their numbers.
constexpr StringLiteral CatchKindNames[] = {"catch", "catch_ref", "catch_all",
                                            "catch_all_ref"};

StringRef typeName(wasm::ValType Type);
std::optional<wasm::ValType> typeNamed(StringRef Name);

/// Prints `i32, f64`.
void printTypes(raw_ostream &OS, ArrayRef<wasm::ValType> Types);

/// Prints `(i32, f64) -> (i32)`.
void printSignature(raw_ostream &OS, const wasm::WasmSignature &Signature);

} // namespace llvm::StackVM

#endif
