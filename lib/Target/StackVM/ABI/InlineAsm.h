/// \file
/// An `asm` statement crosses the pipeline as a call of a declaration of its
/// own, so no pass in between has to know of it. Its inputs are the arguments,
/// its outputs the results, and the declaration's metadata says the rest:
///
///   declare !stackvm.asm !0 i32 @llvm.stackvm.asm.1(i32)
///   !0 = !{!"template", !srcloc, operand $0, operand $1, ...}
///
/// An operand is a constant, or a local: `!{i32 argument, i32 result}`, with -1
/// for what it is not. Without metadata, the template is empty.

#ifndef STACKVM_ABI_INLINEASM_H
#define STACKVM_ABI_INLINEASM_H

#include "llvm/ADT/StringRef.h"

namespace llvm::StackVM {

/// The name of a module's first such declaration, and the start of the others'.
constexpr StringLiteral AsmCalleeName = "llvm.stackvm.asm";
constexpr StringLiteral AsmMetadataName = "stackvm.asm";

enum AsmField : uint8_t { AsmTemplate, AsmLocation, AsmFirstOperand };
enum AsmLocalField : uint8_t { AsmArgument, AsmResult };

} // namespace llvm::StackVM

#endif
