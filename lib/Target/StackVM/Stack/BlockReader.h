/// \file
/// Reads a block of MIR as a Dataflow.

#ifndef STACKVM_STACK_BLOCKREADER_H
#define STACKVM_STACK_BLOCKREADER_H

#include "Stack/Dataflow.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

namespace llvm::StackVM {

class BlockReader {
public:
  explicit BlockReader(const MachineRegisterInfo &MRI)
      : MRI(MRI), ValueOf(MRI.getNumVirtRegs(), None) {}

  /// Fills the members below, in place of what they held of the last block.
  void read(MachineBasicBlock &MBB);

  Dataflow Block;
  /// What each operation, value and operand of the block stands for.
  Table<MachineInstr *> Instructions;
  Table<Register> Registers;
  Table<MachineOperand *> Uses;

private:
  const MachineRegisterInfo &MRI;
  /// By register index, for the registers of this block.
  SmallVector<unsigned, 256> ValueOf;
};

} // namespace llvm::StackVM

#endif
