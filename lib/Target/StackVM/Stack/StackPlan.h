/// \file
/// Decides which values of a block stay on the operand stack. No operation
/// moves, and the stack is empty before and after the block.

#ifndef STACKVM_STACK_STACKPLAN_H
#define STACKVM_STACK_STACKPLAN_H

#include "Stack/Dataflow.h"

namespace llvm::StackVM {

struct StackStep {
  enum Kind : uint8_t {
    /// Runs the operation Index.
    Run,
    /// Pushes the value of the operand Index, from a local or made anew.
    Fetch,
    /// Pops the value Index into its local.
    Set,
    /// Copies the value Index from the top of the stack into its local.
    Tee,
    /// Pops the value Index, which nothing uses.
    Drop,
  };
  Kind Action;
  unsigned Index;
};

/// Fills \p Steps with the block's stack code.
void planStack(const Dataflow &Block, SmallVectorImpl<StackStep> &Steps);

} // namespace llvm::StackVM

#endif
