/// \file
/// Writes structured stack code, and the module around it, as assembly or as an
/// object.

#ifndef STACKVM_EMIT_EMIT_H
#define STACKVM_EMIT_EMIT_H

namespace llvm {
class Target;
} // namespace llvm

namespace llvm::StackVM {

void registerAsmPrinter(Target &T);

} // namespace llvm::StackVM

#endif
