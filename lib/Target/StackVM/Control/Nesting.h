/// \file
/// Decides with which other node's code each node is written. Nesting.cpp
/// explains the choice.

#ifndef STACKVM_CONTROL_NESTING_H
#define STACKVM_CONTROL_NESTING_H

#include "Control/StructurePlan.h"

namespace llvm::StackVM {

/// Each node is an arm of the only branch to it, or on a list of followers.
/// Each node owns two such lists. A follower is written after its owner, behind
/// the `end` of a construct that opens before the owner.
struct Nesting {
  struct Node {
    /// A header is the node at which a loop is entered.
    bool IsHeader = false, IsArm = false;
    /// How many nodes it dominates, itself included, but for the exits.
    unsigned Size = 1;
    /// Its list. An arm has the inner one of the node that branches.
    unsigned Home = None;
  };

  /// The lists of what follows \p N inside the loop that it heads, and after.
  static unsigned innerList(unsigned N) { return 2 * N; }
  static unsigned outerList(unsigned N) { return 2 * N + 1; }

  Table<Node> Nodes;
  /// The nodes, in an order in which every edge but a loop's goes forwards.
  Table<unsigned> Order;
  /// By list: the places in Order of the nodes on it, without the arms.
  Lists Followers;
};

/// Expects a reducible graph, and no edge into its entry.
Nesting findNesting(const FlowGraph &Graph, ArrayRef<NodeShape> Shapes,
                    const Handlers &Exceptions);

} // namespace llvm::StackVM

#endif
