/// \file
/// Finds the cycles that have several entries, which no `loop` can express.

#ifndef STACKVM_CONTROL_DISPATCHPLAN_H
#define STACKVM_CONTROL_DISPATCHPLAN_H

#include "Support/FlowGraph.h"
#include <vector>

namespace llvm::StackVM {

/// A new header for such a cycle, which chooses among the old entries.
struct Dispatch {
  /// An edge that must go through the dispatch.
  struct Edge {
    unsigned From;
    /// The place of its target in Entries.
    unsigned Entry;
    bool IsInsideCycle;
  };

  SmallVector<unsigned, 4> Entries;
  SmallVector<Edge, 8> Edges;
};

/// The dispatches that make \p Graph reducible. No edge is in two of them.
std::vector<Dispatch> planDispatches(const FlowGraph &Graph);

} // namespace llvm::StackVM

#endif
