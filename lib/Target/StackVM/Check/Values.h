/// \file
/// Checks stack code against the SSA that it was made from.

#ifndef STACKVM_CHECK_VALUES_H
#define STACKVM_CHECK_VALUES_H

#include "Check/Lexicon.h"

namespace llvm::StackVM {

/// A function in SSA form. Its instructions and blocks are known by their
/// addresses, which the passes up to Locals keep.
struct SSASnapshot {
  /// A value's name is the index of its register. Copies have the name of their
  /// source, and equal constants have one name.
  struct Value {
    enum Origin : uint8_t { Undefined, Constant, Zero, Parameter, Phi, Result };
    Origin Kind = Undefined;
    /// Of a phi or a result.
    const MachineBasicBlock *Block = nullptr;
    /// Of a parameter.
    unsigned Position = 0;
  };

  /// Any instruction but a phi, copy, constant or ARGS.
  struct Operation {
    const MachineBasicBlock *Block;
    unsigned Opcode, Immediates;
    Lexicon::Order Order;
    /// How many instructions that are ordered with all come before it in its
    /// block.
    unsigned Epoch;
    SmallVector<unsigned, 2> Inputs, Results;
    SmallVector<const MachineBasicBlock *, 1> Targets;
  };

  struct BlockSummary {
    /// How many of its operations are not free to move.
    unsigned NumEffects = 0;
    SmallVector<const MachineBasicBlock *, 1> Pads;
  };

  std::vector<Value> Values;
  DenseMap<const MachineInstr *, Operation> Operations;
  /// By opcode and immediates.
  DenseMap<std::pair<unsigned, unsigned>, unsigned> Constants;
  /// By phi and predecessor.
  DenseMap<std::pair<unsigned, const MachineBasicBlock *>, unsigned> PhiInputs;
  DenseMap<const MachineBasicBlock *, BlockSummary> Blocks;

  SSASnapshot(const MachineFunction &MF, Lexicon &Words);
};

/// Checks that every operation in \p MF receives the values that it did in
/// \p SSA, and that effects keep their order. Expects valid stack code.
Error checkValues(const SSASnapshot &SSA, const MachineFunction &MF,
                  Lexicon &Words);

} // namespace llvm::StackVM

#endif
