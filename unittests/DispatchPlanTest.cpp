/// \file
/// Checks that the planned dispatches make a graph reducible, and are few.

#include "Control/DispatchPlan.h"
#include "Random.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Sends the edges that the plan names through a new node for each dispatch.
static Edges applyPlan(Edges Successors) {
  for (const Dispatch &D : planDispatches(graphOf(Successors))) {
    auto Header = static_cast<unsigned>(Successors.size());
    Successors.emplace_back(D.Entries.begin(), D.Entries.end());
    for (const Dispatch::Edge &E : D.Edges) {
      EXPECT_TRUE(is_contained(Successors[E.From], D.Entries[E.Entry]));
      replace(Successors[E.From], D.Entries[E.Entry], Header);
    }
  }
  return Successors;
}

TEST(DispatchPlan, MakesRandomGraphsReducibleAndLeavesThoseThatAre) {
  unsigned NumIrreducible = 0;
  for (unsigned Seed = 0; Seed != 2000; ++Seed) {
    Edges Before = Random(Seed).graph(), After = applyPlan(Before);
    ASSERT_TRUE(isReducible(After)) << "seed " << Seed;
    ASSERT_EQ(Before == After, isReducible(Before)) << "seed " << Seed;
    NumIrreducible += Before != After;
  }
  EXPECT_GT(NumIrreducible, 500U);
}

TEST(DispatchPlan, ALadderDoesNotGetADispatchForEachRung) {
  constexpr unsigned Length = 600;
  Edges Ladder(Length + 1);
  Ladder[0] = {1, Length};
  for (unsigned N = 1; N != Length; ++N) {
    Ladder[N].push_back(N + 1);
    Ladder[N + 1].push_back(N);
  }
  Edges After = applyPlan(Ladder);
  EXPECT_TRUE(isReducible(After));
  EXPECT_LT(After.size() - Ladder.size(), 50U);
}
