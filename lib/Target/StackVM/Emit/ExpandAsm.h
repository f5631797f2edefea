/// \file
/// Puts the templates of `asm` statements in place of the calls that have stood
/// for them.

#ifndef STACKVM_EMIT_EXPANDASM_H
#define STACKVM_EMIT_EXPANDASM_H

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace llvm::StackVM {

void expandInlineAsm(MachineFunction &MF);

} // namespace llvm::StackVM

#endif
