#include "Support/FlowGraph.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::StackVM;

/// A counting sort of the (list, item) pairs that \p ForEachPair yields.
template <typename Visitor>
Lists Lists::collect(unsigned NumLists, Visitor ForEachPair) {
  Lists Result;
  Table<unsigned> &Bounds = Result.Bounds;
  Bounds.assign(NumLists + 2, 0);
  ForEachPair([&](unsigned List, unsigned) { ++Bounds[List + 2]; });
  for (unsigned I = 2; I < Bounds.size(); ++I)
    Bounds[I] += Bounds[I - 1];
  Result.Items.resize_for_overwrite(Bounds.pop_back_val());
  ForEachPair([&](unsigned List, unsigned Item) {
    Result.Items[Bounds[List + 1]++] = Item;
  });
  return Result;
}

Lists Lists::groupBy(ArrayRef<unsigned> Keys, unsigned NumLists) {
  return collect(NumLists, [&](auto Yield) {
    for (unsigned I = 0; I != Keys.size(); ++I)
      if (Keys[I] != None)
        Yield(Keys[I], I);
  });
}

Lists Lists::transposed(unsigned NumLists) const {
  return collect(NumLists, [&](auto Yield) {
    for (unsigned I = 0; I != size(); ++I)
      for (unsigned Item : (*this)[I])
        Yield(Item, I);
  });
}

FlowGraph::FlowGraph(Lists Edges)
    : Successors(std::move(Edges)), Predecessors(Successors.transposed(size())),
      Rank(size(), None), SearchParent(size(), None) {
  // Each node on the search's path, and its successors that remain.
  Table<std::pair<unsigned, ArrayRef<unsigned>>> Path;
  auto Enter = [&](unsigned N, unsigned Parent) {
    SearchParent[N] = Parent;
    PreOrder.push_back(N);
    Path.emplace_back(N, successors(N));
  };
  Enter(0, 0);
  while (!Path.empty()) {
    auto &[N, Remaining] = Path.back();
    if (Remaining.empty()) {
      Order.push_back(N);
      Path.pop_back();
    } else if (unsigned Next = Remaining.consume_back();
               SearchParent[Next] == None) {
      Enter(Next, N);
    }
  }
  std::reverse(Order.begin(), Order.end());
  for (auto [I, N] : enumerate(Order))
    Rank[N] = I;
}
