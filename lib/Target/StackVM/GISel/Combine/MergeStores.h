/// \file
/// Stores constants that lie side by side with one instruction.
///
///   G_STORE 1, %p :: (s16)
///   G_STORE 0, %p + 2 :: (s16)     =>    G_STORE 1, %p :: (s64)
///   G_STORE 0, %p + 4 :: (s32)

#ifndef STACKVM_GISEL_COMBINE_MERGESTORES_H
#define STACKVM_GISEL_COMBINE_MERGESTORES_H

#include "llvm/CodeGen/MachineBasicBlock.h"

namespace llvm::StackVM {

void mergeStores(MachineBasicBlock &MBB);

} // namespace llvm::StackVM

#endif
