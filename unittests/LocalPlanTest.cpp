/// \file
/// Checks which values share a local, and which copies their phis need.

#include "Stack/LocalPlan.h"
#include "Random.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::StackVM;

using Origin = LocalProblem::Value::Origin;
using Copy = LocalPlan::Copy;

namespace {

/// A function whose block N has the positions from 10N.
class LocalPlanTest : public testing::Test {
protected:
  unsigned value(Origin Kind, unsigned Position = 0, unsigned Type = 0) {
    Problem.Values.push_back({Kind, Type, Position / 10, Position});
    return Problem.Values.size() - 1;
  }
  void read(unsigned V, unsigned Position) {
    Problem.Reads.push_back({V, Position / 10, Position});
  }
  void input(unsigned Phi, unsigned Source, unsigned From) {
    Problem.Inputs.push_back({Phi, Source, From});
  }
  LocalPlan plan(const Edges &Successors) {
    for (unsigned N = 0; N != Successors.size(); ++N)
      Problem.Blocks.push_back({10 * N, 10 * N + 10});
    return planLocals(Problem, graphOf(Successors));
  }

  LocalProblem Problem;
};

} // namespace

TEST_F(LocalPlanTest, ReusesADeadParameterOfTheSameType) {
  unsigned Live = value(Origin::Parameter), Dead = value(Origin::Parameter);
  unsigned Float = value(Origin::Written, 2, /*Type=*/1),
           Int = value(Origin::Written, 3);
  read(Dead, 1);
  for (unsigned V : {Live, Float, Int})
    read(V, 4 + V);
  EXPECT_EQ(plan({{}}).Locals, Table<unsigned>({0, 1, 2, 1}));
}

TEST_F(LocalPlanTest, AValueFromOutsideALoopLivesThroughIt) {
  unsigned Outer = value(Origin::Written, 1),
           Inner = value(Origin::Written, 15);
  read(Outer, 11);
  read(Inner, 16);
  LocalPlan Plan = plan({{1}, {1, 2}, {}});
  EXPECT_NE(Plan.Locals[Outer], Plan.Locals[Inner]);
}

TEST_F(LocalPlanTest, ACounterFromZeroNeedsNoCopy) {
  value(Origin::Parameter);
  unsigned Phi = value(Origin::Phi, 10), Next = value(Origin::Written, 12);
  read(Phi, 11);
  input(Phi, value(Origin::ZeroConstant), 0);
  input(Phi, Next, 1);
  LocalPlan Plan = plan({{1}, {1, 2}, {}});
  EXPECT_EQ(Plan.Copies, Table<Copy>({Copy::NotNeeded, Copy::NotNeeded}));
  // The parameter is dead, but its local does not start at zero.
  EXPECT_EQ(Plan.Locals[Phi], 1U);
  EXPECT_EQ(Plan.Locals[Next], 1U);
}

TEST_F(LocalPlanTest, TheCounterOfAnInnerLoopIsSetToZero) {
  unsigned Phi = value(Origin::Phi, 20), Next = value(Origin::Written, 22);
  read(Phi, 21);
  input(Phi, value(Origin::ZeroConstant), 1);
  input(Phi, Next, 2);
  EXPECT_EQ(plan({{1}, {2}, {2, 3}, {1}}).Copies.front(), Copy::OnEdge);
}

TEST_F(LocalPlanTest, PhisThatSwapAreCopiedOnTheEdge) {
  unsigned A = value(Origin::Phi, 10), B = value(Origin::Phi, 10);
  input(A, B, 1);
  input(B, A, 1);
  LocalPlan Plan = plan({{1}, {1, 2}, {}});
  EXPECT_NE(Plan.Locals[A], Plan.Locals[B]);
  EXPECT_EQ(Plan.Copies, Table<Copy>({Copy::OnEdge, Copy::OnEdge}));
}

TEST_F(LocalPlanTest, OneCopyBeforeTheFirstBranchServesAChain) {
  unsigned Phi = value(Origin::Phi, 30), Seven = value(Origin::Constant);
  read(Phi, 31);
  input(Phi, Seven, 0);
  input(Phi, Seven, 1);
  input(Phi, value(Origin::Written, 21), 2);
  EXPECT_EQ(
      plan({{1, 3}, {2, 3}, {3}, {}}).Copies,
      Table<Copy>({Copy::BeforeBranch, Copy::NotNeeded, Copy::NotNeeded}));
}
