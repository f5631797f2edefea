/// \file
/// Gives each value a local, and says which copies the phis then need.
/// LocalPlan.cpp explains how.

#ifndef STACKVM_STACK_LOCALPLAN_H
#define STACKVM_STACK_LOCALPLAN_H

#include "Stack/LocalProblem.h"

namespace llvm::StackVM {

struct LocalPlan {
  enum class Copy : uint8_t {
    /// The phi's local holds the input already.
    NotNeeded,
    /// Only on the way to the phi, and all such copies of an edge at once.
    OnEdge,
    /// Before the branch, whichever way it goes, which saves the edge a block.
    BeforeBranch,
  };

  /// By value. A parameter keeps its number, and a local has one type.
  Table<unsigned> Locals;
  /// By input.
  Table<Copy> Copies;
  unsigned NumLocals = 0;
};

LocalPlan planLocals(const LocalProblem &Problem, const FlowGraph &Graph);

} // namespace llvm::StackVM

#endif
