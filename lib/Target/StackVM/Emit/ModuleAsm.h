/// \file
/// Assembles a module's top-level `asm`. LLVM would do so before any pass has
/// run, when the types of the module's functions are not yet settled.

#ifndef STACKVM_EMIT_MODULEASM_H
#define STACKVM_EMIT_MODULEASM_H

namespace llvm {
class AsmPrinter;
class StringRef;
} // namespace llvm

namespace llvm::StackVM {

void emitModuleAsm(AsmPrinter &Printer, StringRef Text);

} // namespace llvm::StackVM

#endif
