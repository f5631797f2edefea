/// \file
/// Chooses the place of each node, for StructurePlan.cpp to write it there.
///
/// A branch can only leave constructs, never enter one. So each node has to be
/// written at a place that all its predecessors can reach by leaving some.
///
/// Every path to a node passes its immediate dominator, so the node is written
/// with the code of that one. If only one forward edge leads to it, it is an
/// arm: it stands right where that edge is taken. Otherwise it is a follower of
/// its dominator, and stands behind the `end` of a construct that holds all its
/// predecessors. A pad and the target of a table are always followers, since
/// only a label leads to them.
///
/// That alone would leave all that comes after a loop inside the `loop`, where
/// it deepens the nesting and keeps engines from unrolling. So a node that lies
/// outside a loop around its dominator goes on the outer list of the outermost
/// such loop's header, and follows that loop's `end`. Only an arm that is a
/// single node, and not heavy by its NodeShape, stays where it is.
///
/// The invariant is that a forward edge leads to an arm of its source, or to a
/// follower whose construct is open at the source. For that, each list is in an
/// order in which all edges between its subtrees go forwards.
///
/// Here A heads a loop, and E is heavy, since it makes a call:
///
///   A -> B, E        loop
///   B -> C, D          A
///   C -> D             if
///   D -> A               B            an arm of A
///                        if C end     an arm of B
///                        D            on B's inner list: two edges lead to it
///                        br 1
///                      end
///                    end
///                    E                on A's outer list: it leaves the loop

#include "Control/Nesting.h"
#include "Control/Exceptions/Exceptions.h"
#include "Support/Dominance.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::StackVM;

/// A legacy `rethrow` must stand inside its `catch_all`, so what such a pad
/// dominates may not move out to follow a loop around the pad. Returns for each
/// node the rank of the nearest such pad that dominates it, or 0. The table is
/// empty in the other encoding.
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
  // A node comes here before its dominator, so its size is complete.
  for (unsigned N : reverse(Graph.reversePostOrder().drop_front())) {
    // The function's `end` stands for such a node, so it needs no place.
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
    // Whether N is to follow Loop, which is around Parent. The loops around N,
    // but for one that it heads, are around Parent too, so depths can tell.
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
