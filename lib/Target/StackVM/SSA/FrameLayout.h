/// \file
/// Gives each stack object its offset from the lowest address of the frame.

#ifndef STACKVM_SSA_FRAMELAYOUT_H
#define STACKVM_SSA_FRAMELAYOUT_H

#include "llvm/CodeGen/MachineFunction.h"

namespace llvm::StackVM {

/// Sets the offsets of the objects that have \p Uses, by frame index, and the
/// size and alignment of the frame. Objects share a slot where the function's
/// lifetime markers show that they are never live together.
void layOutFrame(MachineFunction &MF, ArrayRef<unsigned> Uses, bool HasMarkers);

} // namespace llvm::StackVM

#endif
