/// \file
/// Decides inside which other node's code each node is written.

#ifndef STACKVM_CONTROL_NESTING_H
#define STACKVM_CONTROL_NESTING_H

#include "Control/StructurePlan.h"

namespace llvm::StackVM {

/// A node is an arm of the only branch to it, or on a list of followers. Those
/// are written after their owner, each behind the `end` of a construct.
struct Nesting {
  struct Node {
    bool IsHeader = false, IsArm = false;
    /// How many nodes it dominates.
    unsigned Size = 1;
    /// Its list. An arm has the inner one of the node that branches.
    unsigned Home = None;
  };

  /// The lists of what follows \p N inside the loop that it heads, and after.
  static unsigned innerList(unsigned N) { return 2 * N; }
  static unsigned outerList(unsigned N) { return 2 * N + 1; }

  Table<Node> Nodes;
  /// An order in which every edge but a loop's goes forwards.
  Table<unsigned> Order;
  /// The lists, of places in Order.
  Lists Followers;
};

Nesting findNesting(const FlowGraph &Graph, ArrayRef<NodeShape> Shapes,
                    const Handlers &Exceptions);

} // namespace llvm::StackVM

#endif
