/// \file
/// A rooted tree that grows at its leaves and finds ancestors in logarithmic
/// time, so that deep nesting never makes an algorithm quadratic.

#ifndef STACKVM_SUPPORT_TREE_H
#define STACKVM_SUPPORT_TREE_H

#include "Support/FlowGraph.h"

namespace llvm::StackVM {

class Tree {
public:
  Tree(unsigned NumNodes, unsigned Root) : Nodes(NumNodes) {
    Nodes[Root] = {Root, Root, 0};
  }

  /// Makes \p N a leaf under \p Parent, which is in the tree.
  void attach(unsigned N, unsigned Parent) {
    // Two jumps of equal length join into one, as in a skew binary number.
    unsigned Near = Nodes[Parent].Jump, Far = Nodes[Near].Jump;
    bool Join = depth(Parent) - depth(Near) == depth(Near) - depth(Far);
    Nodes[N] = {Parent, Join ? Far : Parent, depth(Parent) + 1};
  }

  /// The root is its own parent.
  unsigned parent(unsigned N) const { return Nodes[N].Parent; }
  unsigned depth(unsigned N) const { return Nodes[N].Depth; }

  /// The first node from \p N to the root that is not \p TooLow. All above it
  /// must not be either.
  template <typename Predicate>
  unsigned climbWhile(unsigned N, Predicate TooLow) const {
    while (TooLow(N))
      N = TooLow(Nodes[N].Jump) ? Nodes[N].Jump : parent(N);
    return N;
  }

  /// Returns \p N itself if it is no deeper than \p Depth.
  unsigned ancestorAt(unsigned N, unsigned Depth) const {
    return climbWhile(N, [&](unsigned A) { return depth(A) > Depth; });
  }

  /// A node counts as its own ancestor.
  bool isAncestor(unsigned Ancestor, unsigned N) const {
    return ancestorAt(N, depth(Ancestor)) == Ancestor;
  }

  unsigned commonAncestor(unsigned A, unsigned B) const {
    A = ancestorAt(A, depth(B));
    B = ancestorAt(B, depth(A));
    while (A != B) {
      bool Jump = Nodes[A].Jump != Nodes[B].Jump;
      A = Jump ? Nodes[A].Jump : parent(A);
      B = Jump ? Nodes[B].Jump : parent(B);
    }
    return A;
  }

private:
  /// Jump is an ancestor further up, which a search takes if it does not go too
  /// far.
  struct Node {
    unsigned Parent = None, Jump = None, Depth = 0;
  };
  Table<Node> Nodes;
};

} // namespace llvm::StackVM

#endif
