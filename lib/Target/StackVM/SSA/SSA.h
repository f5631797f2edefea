/// \file
/// The passes on selected instructions in SSA form.

#ifndef STACKVM_SSA_SSA_H
#define STACKVM_SSA_SSA_H

#include "Support/Dominance.h"
#include "llvm/ADT/BitVector.h"

namespace llvm {
class MachineBasicBlock;
class MachineFunction;
class MachineInstr;
} // namespace llvm

namespace llvm::StackVM {

void lowerFrame(MachineFunction &MF);

void simplifyBlocks(MachineFunction &MF);
void cleanUp(MachineFunction &MF);
void sink(MachineFunction &MF);
void poolConstants(MachineFunction &MF);
void settlePads(MachineFunction &MF);

// Hoist.cpp

/// A step of sink(), which has the analyses at hand.
void hoistSums(MachineFunction &MF, const FlowGraph &Graph,
               const Tree &Dominators, const LoopNest &Loops);

// FrameExtent.cpp

/// Where a function has its frame.
struct FrameExtent {
  /// The block that builds it, if any but the dead ends does.
  MachineBasicBlock *Start;
  /// By number, the blocks that Start dominates.
  BitVector Blocks;
  /// The edges out of those on which it is taken down, as it is at a return.
  SmallVector<std::pair<MachineBasicBlock *, MachineBasicBlock *>, 2> Exits =
      {};
  /// The blocks outside that build one of their own.
  SmallVector<MachineBasicBlock *, 4> DeadEnds = {};
};

/// Takes the function's frame addresses and its lifetime markers, in order.
FrameExtent findFrameExtent(MachineFunction &MF,
                            ArrayRef<MachineInstr *> Addresses,
                            ArrayRef<MachineInstr *> Markers);

// FrameLayout.cpp

/// Sets the offsets of the objects that have \p Uses, by frame index, and the
/// size of the frame. Objects share a slot where the function's lifetime
/// markers show that they are never live together.
void layOutFrame(MachineFunction &MF, ArrayRef<unsigned> Uses, bool HasMarkers);

} // namespace llvm::StackVM

#endif
