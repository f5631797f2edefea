/// \file
/// From SSA to code for a stack and locals. Each pass reads the MIR into plain
/// data, lets an algorithm decide on that, and applies the decision.

#ifndef STACKVM_STACK_PASSES_H
#define STACKVM_STACK_PASSES_H

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace llvm::StackVM {

void schedule(MachineFunction &MF);
void stackify(MachineFunction &MF);
void assignLocals(MachineFunction &MF);
void numberLocals(MachineFunction &MF);

} // namespace llvm::StackVM

#endif
