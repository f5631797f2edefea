/// \file
/// Union-find in which the caller chooses each set's leader.

#ifndef STACKVM_SUPPORT_DISJOINTSETS_H
#define STACKVM_SUPPORT_DISJOINTSETS_H

#include "Support/FlowGraph.h"

namespace llvm::StackVM {

class DisjointSets {
public:
  explicit DisjointSets(unsigned Size) : Parent(numbersBelow(Size)) {}

  unsigned leader(unsigned N) {
    while (Parent[N] != N)
      N = Parent[N] = Parent[Parent[N]];
    return N;
  }

  /// Adds the set that \p Follower leads to the one that \p Leader leads.
  void join(unsigned Leader, unsigned Follower) { Parent[Follower] = Leader; }

private:
  Table<unsigned> Parent;
};

} // namespace llvm::StackVM

#endif
