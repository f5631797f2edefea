/// \file
/// Turns allocas into SSA values, in time that grows with the function alone.

#ifndef STACKVM_IR_PROMOTION_H
#define STACKVM_IR_PROMOTION_H

#include "llvm/IR/Instructions.h"

namespace llvm::StackVM {

/// Promotes \p Variables, which belong to \p F and must be promotable. Unless
/// they \p MustLeaveMemory, those of a huge function that are live across much
/// of it stay as they are.
void promoteVariables(Function &F, ArrayRef<AllocaInst *> Variables,
                      bool MustLeaveMemory);

} // namespace llvm::StackVM

#endif
