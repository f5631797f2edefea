#include "Support/Dominance.h"
#include "Support/DisjointSets.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Finds the semidominator of each node, as Lengauer and Tarjan do. Nodes are
/// named by their place in the preorder, given in \p Number.
static Table<unsigned> findSemidominators(const FlowGraph &Graph,
                                          ArrayRef<unsigned> Number) {
  ArrayRef<unsigned> Nodes = Graph.preOrder();
  // Least[V] is the least semidominator from V up to, but not with, Link[V].
  Table<unsigned> Semi(Nodes.size()), Link(Nodes.size()), Least(Nodes.size());
  Table<unsigned> Path;
  for (unsigned W = Nodes.size() - 1; W != 0; --W) {
    Semi[W] = Link[W] = Number[Graph.searchParent(Nodes[W])];
    for (unsigned Predecessor : Graph.predecessors(Nodes[W])) {
      unsigned V = Number[Predecessor];
      if (V == None)
        continue;
      if (V > W) {
        for (unsigned U = V; Link[U] > W; U = Link[U])
          Path.push_back(U);
        while (!Path.empty()) {
          unsigned U = Path.pop_back_val();
          Least[U] = std::min(Least[U], Least[Link[U]]);
          Link[U] = Link[Link[U]];
        }
        V = Least[V];
      }
      Semi[W] = std::min(Semi[W], V);
    }
    Least[W] = Semi[W];
  }
  return Semi;
}

Tree StackVM::findDominators(const FlowGraph &Graph) {
  Table<unsigned> Number(Graph.size(), None);
  for (auto [I, N] : enumerate(Graph.preOrder()))
    Number[N] = I;
  Table<unsigned> Semi = findSemidominators(Graph, Number);

  // The immediate dominator is the nearest common ancestor of a node's
  // semidominator and its parent in the search.
  Tree Dominators(Graph.size(), 0);
  for (unsigned N : Graph.preOrder().drop_front()) {
    auto IsBelowSemi = [&](unsigned A) { return Number[A] > Semi[Number[N]]; };
    Dominators.attach(
        N, Dominators.climbWhile(Graph.searchParent(N), IsBelowSemi));
  }
  return Dominators;
}

LoopNest::LoopNest(const FlowGraph &Graph, const Tree &Dominators)
    : Innermost(Graph.size(), Graph.size()),
      Nesting(Graph.size() + 1, Graph.size()) {
  // Inner loops come first, and then count as one node in the outer ones.
  Table<unsigned> Outer(Graph.size(), outside()), Work;
  DisjointSets Collapsed(Graph.size());
  for (unsigned Header : reverse(Graph.reversePostOrder())) {
    for (unsigned Latch : Graph.predecessors(Header))
      if (Graph.isReachable(Latch) && Graph.isRetreating(Latch, Header) &&
          Dominators.isAncestor(Header, Latch))
        Work.push_back(Latch);
    if (!Work.empty())
      Innermost[Header] = Header;
    while (!Work.empty()) {
      unsigned N = Collapsed.leader(Work.pop_back_val());
      if (N == Header || !Graph.isReachable(N))
        continue;
      (isHeader(N) ? Outer : Innermost)[N] = Header;
      Collapsed.join(Header, N);
      append_range(Work, Graph.predecessors(N));
    }
  }
  for (unsigned N : Graph.reversePostOrder())
    if (isHeader(N))
      Nesting.attach(N, Outer[N]);
}

Table<unsigned> LoopNest::contiguousOrder(const FlowGraph &Graph) const {
  ArrayRef<unsigned> Ranked = Graph.reversePostOrder();
  auto Around = [&](unsigned N) {
    return isHeader(N) ? Nesting.parent(N) : loopOf(N);
  };
  // A header stands for its whole loop in the loop around it.
  Table<unsigned> Size(outside() + 1, 1);
  for (unsigned N : reverse(Ranked))
    Size[Around(N)] += Size[N];

  Table<unsigned> Order(Ranked.size()), NextFree(outside() + 1, 0);
  for (unsigned N : Ranked) {
    unsigned &Place = NextFree[Around(N)];
    Order[Place] = N;
    NextFree[N] = Place + 1;
    Place += Size[N];
  }
  return Order;
}
