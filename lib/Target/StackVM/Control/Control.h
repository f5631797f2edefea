/// \file
/// From a graph of blocks to structured control. These passes come after
/// Locals, so the stack is empty between blocks and an edge carries nothing.
/// What they decide is planned on a FlowGraph, whose nodes are the blocks.

#ifndef STACKVM_CONTROL_CONTROL_H
#define STACKVM_CONTROL_CONTROL_H

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace llvm::StackVM {

void threadJumps(MachineFunction &MF);
void mergeTails(MachineFunction &MF);
void makeReducible(MachineFunction &MF);
void predictBranches(MachineFunction &MF);
void structure(MachineFunction &MF);

} // namespace llvm::StackVM

#endif
