/// \file
/// A cycle here is a strongly connected component, and its entries are the
/// nodes with an edge from outside. Every edge into the entries goes through
/// the cycle's dispatch, inner edges too, so the dispatch is the one header of
/// a loop. What is left of the cycle without those edges may hold smaller
/// cycles, and is searched in turn, as a region.

#include "Control/DispatchPlan.h"
#include "Support/Dominance.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Deeply nested cycles would take quadratic time. Once the search has met the
/// average node this often, a cycle gets one dispatch for all that it contains.
constexpr uint64_t MaxVisitsPerNode = 32;

static bool isReducible(const FlowGraph &Graph) {
  std::optional<Tree> Dominators;
  for (unsigned From : Graph.reversePostOrder())
    for (unsigned To : Graph.successors(From)) {
      if (!Graph.isRetreating(From, To))
        continue;
      if (!Dominators)
        Dominators = findDominators(Graph);
      if (!Dominators->isAncestor(To, From))
        return false;
    }
  return true;
}

/// Names each node's strongly connected component, by Kosaraju's method.
static Table<unsigned> findComponents(const FlowGraph &Graph) {
  Table<unsigned> Component(Graph.size(), None), Work;
  for (unsigned Root : Graph.reversePostOrder())
    for (Work = {Root}; !Work.empty();)
      if (unsigned N = Work.pop_back_val();
          Component[N] == None && Graph.isReachable(N)) {
        Component[N] = Root;
        append_range(Work, Graph.predecessors(N));
      }
  return Component;
}

namespace {

/// A part of the function's graph.
struct Region {
  FlowGraph Graph;
  /// The function's number for each node.
  Table<unsigned> Names;
};

class DispatchPlanner {
public:
  explicit DispatchPlanner(const FlowGraph &Graph)
      : Budget(MaxVisitsPerNode * Graph.size()), Place(Graph.size() + 1) {
    Work.push_back({Graph, numbersBelow(Graph.size())});
  }

  std::vector<Dispatch> run();

private:
  void visitCycle(const Region &R, ArrayRef<unsigned> Component,
                  ArrayRef<unsigned> Cycle);

  uint64_t Budget;
  /// Scratch: a node's number in the region that is being made.
  Table<unsigned> Place;
  std::vector<Region> Work;
  std::vector<Dispatch> Dispatches;
};

} // namespace

void DispatchPlanner::visitCycle(const Region &R, ArrayRef<unsigned> Component,
                                 ArrayRef<unsigned> Cycle) {
  auto IsInside = [&](unsigned N) {
    return Component[N] == Component[Cycle[0]];
  };
  bool Flatten = Budget < Cycle.size();
  Budget -= Flatten ? 0 : Cycle.size();

  Table<unsigned> Entries, Others;
  for (unsigned N : Cycle) {
    bool IsEntry = any_of(R.Graph.predecessors(N), [&](unsigned From) {
      return !IsInside(From) || (Flatten && R.Graph.isRetreating(From, N));
    });
    (IsEntry ? Entries : Others).push_back(N);
  }
  if (Entries.size() > 1) {
    Dispatch &D = Dispatches.emplace_back();
    for (auto [I, Entry] : enumerate(Entries)) {
      D.Entries.push_back(R.Names[Entry]);
      for (unsigned From : R.Graph.predecessors(Entry))
        D.Edges.push_back(
            {R.Names[From], static_cast<unsigned>(I), IsInside(From)});
    }
  }
  if (Flatten || Others.size() < 2)
    return;

  // The new region's node 0 stands for the header, and leads to the entries.
  Table<unsigned> Nodes = Entries, Names = {None};
  append_range(Nodes, Others);
  for (unsigned N : Nodes) {
    Place[N] = Names.size();
    Names.push_back(R.Names[N]);
  }
  Lists Edges;
  Edges.open();
  for (unsigned Entry : Entries)
    Edges.add(Place[Entry]);
  for (unsigned N : Nodes) {
    Edges.open();
    for (unsigned To : R.Graph.successors(N))
      if (IsInside(To) && Place[To] > Entries.size())
        Edges.add(Place[To]);
  }
  Work.push_back({FlowGraph(std::move(Edges)), std::move(Names)});
}

std::vector<Dispatch> DispatchPlanner::run() {
  while (!Work.empty()) {
    Region R = std::move(Work.back());
    Work.pop_back();
    if (isReducible(R.Graph))
      continue;
    Table<unsigned> Component = findComponents(R.Graph);
    Lists Members = Lists::groupBy(Component, R.Graph.size());
    for (unsigned Root : R.Graph.reversePostOrder())
      if (Members[Root].size() > 1)
        visitCycle(R, Component, Members[Root]);
  }
  return std::move(Dispatches);
}

std::vector<Dispatch> StackVM::planDispatches(const FlowGraph &Graph) {
  if (isReducible(Graph))
    return {};
  return DispatchPlanner(Graph).run();
}
