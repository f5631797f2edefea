/// \file
/// The passes on selected instructions in SSA form.

#ifndef STACKVM_SSA_SSA_H
#define STACKVM_SSA_SSA_H

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace llvm::StackVM {

void lowerFrame(MachineFunction &MF);

void simplifyBlocks(MachineFunction &MF);
void cleanUp(MachineFunction &MF);
void poolConstants(MachineFunction &MF);
void settlePads(MachineFunction &MF);

} // namespace llvm::StackVM

#endif
