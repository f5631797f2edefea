/// \file
/// Dominators and natural loops of a FlowGraph, in near-linear time. LLVM's own
/// loop analyses are quadratic in the depth of nesting.

#ifndef STACKVM_SUPPORT_DOMINANCE_H
#define STACKVM_SUPPORT_DOMINANCE_H

#include "Support/Tree.h"

namespace llvm::StackVM {

/// The dominator tree of the reachable nodes.
Tree findDominators(const FlowGraph &Graph);

/// The natural loops, each named by its header. A cycle with several entries is
/// not a loop.
class LoopNest {
public:
  LoopNest(const FlowGraph &Graph, const Tree &Dominators);

  /// The innermost loop around \p N, which is \p N if that is a header, or
  /// outside() if there is none.
  unsigned loopOf(unsigned N) const { return Innermost[N]; }
  unsigned outside() const { return Innermost.size(); }
  bool isHeader(unsigned N) const { return Innermost[N] == N; }
  /// How many loops are around \p N.
  unsigned depth(unsigned N) const { return Nesting.depth(loopOf(N)); }
  /// The loops under their parents, with outside() as the root.
  const Tree &nesting() const { return Nesting; }

  /// The graph's reverse postorder, changed so that each loop is contiguous.
  Table<unsigned> contiguousOrder(const FlowGraph &Graph) const;

private:
  Table<unsigned> Innermost;
  Tree Nesting;
};

} // namespace llvm::StackVM

#endif
