/// \file
/// The passes on selected instructions in SSA form.

#ifndef STACKVM_SSA_SSA_H
#define STACKVM_SSA_SSA_H

#include "Support/Dominance.h"

namespace llvm {
class MachineFunction;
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

// FrameLayout.cpp

/// Sets the offsets of the objects that have \p Uses, by frame index, and the
/// size of the frame. Objects share a slot where the function's lifetime
/// markers show that they are never live together.
void layOutFrame(MachineFunction &MF, ArrayRef<unsigned> Uses, bool HasMarkers);

} // namespace llvm::StackVM

#endif
