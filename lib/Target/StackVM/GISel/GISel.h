/// \file
/// From IR to selected instructions.
///
/// The four stages are LLVM's passes by name and by what drives them. The last
/// three replace LLVM's loop over the function with a leaner one; `-run-pass`
/// runs LLVM's loop on the same rules.

#ifndef STACKVM_GISEL_GISEL_H
#define STACKVM_GISEL_GISEL_H

#include "Machine/Subtarget.h"

namespace llvm {
class MachineFunctionPass;
} // namespace llvm

namespace llvm::StackVM {

StackVMSubtarget::GlobalISel createGlobalISel(const StackVMSubtarget &ST);

MachineFunctionPass *createTranslator();
MachineFunctionPass *createLegalizer();
MachineFunctionPass *createRegBankSelect();
MachineFunctionPass *createInstructionSelect();

void widenIntegers(MachineFunction &MF);
void combine(MachineFunction &MF);

} // namespace llvm::StackVM

#endif
