/// \file
/// A node is written inside the code of its immediate dominator, but what
/// leaves a loop follows the loop's `end`.

#include "Control/Nesting.h"
#include "Control/Exceptions/Exceptions.h"
#include "Support/Dominance.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::StackVM;

/// For each node, the rank of the innermost pad whose `catch_all` it may not
/// leave. Empty if there is none.
static Table<unsigned> findFences(const FlowGraph &Graph,
                                  const Tree &Dominators,
                                  const Handlers &Exceptions) {
  if (!Exceptions.IsLegacy)
    return {};
  Table<unsigned> Fences(Graph.size(), 0);
  for (unsigned N : Graph.reversePostOrder())
    Fences[N] =
        Exceptions.isRethrown(N) ? Graph.rank(N) : Fences[Dominators.parent(N)];
  return Fences;
}

Nesting StackVM::findNesting(const FlowGraph &Graph, ArrayRef<NodeShape> Shapes,
                             const Handlers &Exceptions) {
  Tree Dominators = findDominators(Graph);
  LoopNest Loops(Graph, Dominators);
  Table<unsigned> Fences = findFences(Graph, Dominators, Exceptions);
  Nesting Result;
  Result.Nodes.resize(Graph.size());
  for (unsigned N : reverse(Graph.reversePostOrder().drop_front())) {
    if (Shapes[N].isExit())
      continue;
    unsigned Parent = Dominators.parent(N);
    Nesting::Node &Info = Result.Nodes[N];
    Result.Nodes[Parent].Size += Info.Size;
    Info.Home = Nesting::innerList(Parent);
    Info.IsHeader = Loops.isHeader(N);
    Info.IsArm = Shapes[Parent].End != NodeShape::Table &&
                 !Exceptions.isPad(N) &&
                 count_if(Graph.predecessors(N), [&](unsigned From) {
                   return !Graph.isRetreating(From, N);
                 }) == 1;

    // A small way out of a loop is shorter where it is.
    if (Info.IsArm && Info.Size == 1 && !Info.IsHeader && !Shapes[N].IsHeavy)
      continue;
    auto Leaves = [&](unsigned Loop) {
      return Loops.nesting().depth(Loop) > Loops.depth(N) - Info.IsHeader &&
             (Fences.empty() || Graph.rank(Loop) >= Fences[Parent]);
    };
    if (Leaves(Loops.loopOf(Parent))) {
      Info.IsArm = false;
      Info.Home = Nesting::outerList(
          Loops.nesting().climbWhile(Loops.loopOf(Parent), [&](unsigned Loop) {
            return Leaves(Loops.nesting().parent(Loop));
          }));
    }
  }

  if (Exceptions.IsLegacy) {
    Result.Order = Loops.contiguousOrder(Graph);
    shortenTries(Result, Graph, Exceptions);
  } else {
    append_range(Result.Order, Graph.reversePostOrder());
  }
  Table<unsigned> Homes(map_range(Result.Order, [&](unsigned N) {
    return Result.Nodes[N].IsArm ? None : Result.Nodes[N].Home;
  }));
  Result.Followers = Lists::groupBy(Homes, 2 * Graph.size());
  return Result;
}
