/// \file
/// A control-flow graph as plain data.

#ifndef STACKVM_SUPPORT_FLOWGRAPH_H
#define STACKVM_SUPPORT_FLOWGRAPH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm::StackVM {

/// Stands for no node, instruction or value where those are numbered.
constexpr unsigned None = ~0U;

/// A vector indexed by such a number. Most functions fit without allocating.
template <typename T> using Table = SmallVector<T, 32>;

/// The numbers from 0 up to, but not with, \p Size.
inline Table<unsigned> numbersBelow(unsigned Size) {
  return to_vector<32>(seq(Size));
}

/// For each of a range of numbers, a list of numbers.
class Lists {
public:
  Lists() = default;

  /// Puts each number I on the list Keys[I], unless that is None.
  static Lists groupBy(ArrayRef<unsigned> Keys, unsigned NumLists);

  /// The lists in which each item names the lists that held it.
  Lists transposed(unsigned NumLists) const;

  /// Starts a new list, to which add() appends.
  void open() { Bounds.push_back(Items.size()); }
  void add(unsigned Item) {
    Items.push_back(Item);
    ++Bounds.back();
  }

  unsigned size() const { return Bounds.size() - 1; }
  ArrayRef<unsigned> operator[](unsigned I) const {
    return {Items.data() + Bounds[I], Items.data() + Bounds[I + 1]};
  }

private:
  template <typename Visitor>
  static Lists collect(unsigned NumLists, Visitor ForEachPair);

  Table<unsigned> Bounds = {0};
  Table<unsigned> Items;
};

/// A directed graph whose entry is node 0.
class FlowGraph {
public:
  explicit FlowGraph(Lists Edges);

  unsigned size() const { return Successors.size(); }
  ArrayRef<unsigned> successors(unsigned N) const { return Successors[N]; }
  /// In increasing order.
  ArrayRef<unsigned> predecessors(unsigned N) const { return Predecessors[N]; }

  /// The nodes that the entry reaches. A node's first successor comes as early
  /// as it can.
  ArrayRef<unsigned> reversePostOrder() const { return Order; }
  /// The place of \p N in reversePostOrder().
  unsigned rank(unsigned N) const { return Rank[N]; }
  bool isReachable(unsigned N) const { return Rank[N] != None; }
  /// Every cycle has such an edge.
  bool isRetreating(unsigned From, unsigned To) const {
    return Rank[To] <= Rank[From];
  }

  /// The order in which the same depth-first search first met the nodes.
  ArrayRef<unsigned> preOrder() const { return PreOrder; }
  /// The node from which the search first met \p N.
  unsigned searchParent(unsigned N) const { return SearchParent[N]; }

private:
  Lists Successors, Predecessors;
  Table<unsigned> Order, Rank, PreOrder, SearchParent;
};

} // namespace llvm::StackVM

#endif
