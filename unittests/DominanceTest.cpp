/// \file
/// Checks dominators against their definition, and the nesting of loops.

#include "Support/Dominance.h"
#include "Random.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::StackVM;

TEST(Dominance, AgreesWithTheDefinitionOnRandomGraphs) {
  for (unsigned Seed = 0; Seed != 500; ++Seed) {
    Edges Successors = Random(Seed).graph();
    Tree Dominators = findDominators(graphOf(Successors));
    for (unsigned A = 0; A != Successors.size(); ++A)
      for (unsigned B = 0; B != Successors.size(); ++B)
        ASSERT_EQ(Dominators.isAncestor(A, B), dominates(Successors, A, B))
            << "seed " << Seed << ", nodes " << A << " and " << B;
  }
}

TEST(Dominance, FindsCommonAncestorsInADeepTree) {
  constexpr unsigned Depth = 100000;
  Tree Spine(Depth + 1, 0);
  for (unsigned N = 1; N != Depth; ++N)
    Spine.attach(N, N - 1);
  Spine.attach(Depth, 777);
  EXPECT_EQ(Spine.commonAncestor(Depth - 1, Depth), 777U);
  EXPECT_EQ(Spine.ancestorAt(Depth - 1, 31415), 31415U);
}

TEST(LoopNest, NestsLoopsAndKeepsThemContiguous) {
  // The exit 5 is the first successor, so reverse postorder splits the loops.
  FlowGraph Graph = graphOf({{1}, {5, 2}, {4, 3}, {2}, {1}, {}});
  LoopNest Loops(Graph, findDominators(Graph));
  EXPECT_EQ(Loops.loopOf(3), 2U);
  EXPECT_EQ(Loops.loopOf(4), 1U);
  EXPECT_EQ(Loops.loopOf(5), Loops.outside());
  EXPECT_EQ(Loops.depth(3), 2U);
  EXPECT_EQ(Loops.contiguousOrder(Graph), Table<unsigned>({0, 1, 2, 3, 4, 5}));
}

TEST(LoopNest, ACycleWithTwoEntriesIsNoLoop) {
  FlowGraph Graph = graphOf({{1, 2}, {2}, {1}});
  LoopNest Loops(Graph, findDominators(Graph));
  EXPECT_FALSE(Loops.isHeader(1));
  EXPECT_FALSE(Loops.isHeader(2));
}
