/// \file
/// Reading and editing a function's graph of blocks.
///
/// From the IRTranslator to Structure no block falls through: its terminators
/// name all its targets but the pads, for which see Machine/Unwinding.h.

#ifndef STACKVM_MACHINE_BLOCKS_H
#define STACKVM_MACHINE_BLOCKS_H

#include "Support/FlowGraph.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace llvm::StackVM {

/// Numbers the blocks of \p MF in order, and returns the graph of the numbers.
FlowGraph flowGraphOf(MachineFunction &MF);

/// Calls \p Visit with each operand of a branch that names a block.
template <typename Visitor>
void forEachTarget(MachineBasicBlock &MBB, Visitor Visit) {
  for (MachineInstr &Terminator : MBB.terminators())
    for (MachineOperand &Operand : Terminator.operands())
      if (Operand.isMBB() && Terminator.isBranch())
        Visit(Operand);
}

/// Makes the successor list of \p MBB agree with its terminators.
void updateSuccessors(MachineBasicBlock &MBB);

/// Replaces each target of \p MBB with its \p NewTarget.
void redirect(MachineBasicBlock &MBB,
              function_ref<MachineBasicBlock *(MachineBasicBlock *)> NewTarget);

/// Ends \p From with a jump to \p To, its one successor.
void appendJump(MachineBasicBlock &From, MachineBasicBlock &To);

/// Makes an empty block at the end of \p MF.
MachineBasicBlock &appendBlock(MachineFunction &MF);

/// Erases the blocks that the entry does not reach.
void eraseUnreachableBlocks(MachineFunction &MF, const FlowGraph &Graph);

/// The first place in \p MBB at which a new instruction may go.
MachineBasicBlock::iterator startOf(MachineBasicBlock &MBB);

/// The block in which \p Use needs its value: for a phi, the predecessor.
MachineBasicBlock &blockOfUse(MachineOperand &Use);

/// Calls \p Visit with the value and the block of each input of \p Phi.
template <typename Visitor>
void forEachInput(MachineInstr &Phi, Visitor Visit) {
  for (unsigned I = 1, E = Phi.getNumOperands(); I != E; I += 2)
    Visit(Phi.getOperand(I), *Phi.getOperand(I + 1).getMBB());
}

/// Removes the inputs of \p Phi that come from blocks that are \p Gone.
void removeInputs(MachineInstr &Phi,
                  function_ref<bool(const MachineBasicBlock &)> Gone);

} // namespace llvm::StackVM

#endif
