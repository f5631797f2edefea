/// \file
/// Checks that a schedule keeps dependences and effects, and what it moves.

#include "Stack/SchedulePlan.h"
#include "Random.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Appends an operation with one result, whose number is also the operation's.
static void add(Dataflow &Block, Effect Effects,
                ArrayRef<unsigned> Operands = {}) {
  Block.addOperation(Effects);
  for (unsigned V : Operands)
    Block.addOperand(V);
  Block.addResult();
}

static bool mustKeepOrder(const Dataflow &Block, unsigned First,
                          unsigned Second) {
  const Dataflow::Operation &A = Block.Operations[First],
                            &B = Block.Operations[Second];
  for (unsigned Operand : B.operands())
    if (unsigned V = Block.Operands[Operand];
        V != None && Block.Values[V].Producer == First)
      return true;
  return std::min(A.Effects, B.Effects) != Effect::Pure &&
         std::max(A.Effects, B.Effects) == Effect::Write;
}

TEST(SchedulePlan, KeepsDependencesAndEffectsOnRandomBlocks) {
  for (unsigned Seed = 0; Seed != 5000; ++Seed) {
    Dataflow Block = Random(Seed).block();
    Table<unsigned> Order = planSchedule(Block, /*NumTerminators=*/1).Order;
    Table<unsigned> Original = numbersBelow(Block.Operations.size());
    ASSERT_TRUE(std::ranges::is_permutation(Order, Original))
        << "seed " << Seed;
    ASSERT_EQ(Order.back(), Original.back()) << "seed " << Seed;
    for (auto [Place, Op] : enumerate(Order))
      for (unsigned Later : drop_begin(Order, Place + 1))
        ASSERT_FALSE(Later < Op && mustKeepOrder(Block, Later, Op))
            << "seed " << Seed;
  }
}

TEST(SchedulePlan, ReadsPassReads) {
  Dataflow Block;
  add(Block, Effect::Read);
  add(Block, Effect::Read);
  add(Block, Effect::Write, {1, 0});
  EXPECT_EQ(planSchedule(Block, 1).Order, Table<unsigned>({1, 0, 2}));
}

TEST(SchedulePlan, SwapsOperandsThatEffectsHoldInTheOtherOrder) {
  Dataflow Block;
  add(Block, Effect::Write);
  add(Block, Effect::Write);
  add(Block, Effect::Pure, {1, 0});
  Block.Operations.back().Commutes = true;
  SchedulePlan Plan = planSchedule(Block, 0);
  EXPECT_EQ(Plan.Order, Table<unsigned>({0, 1, 2}));
  EXPECT_EQ(ArrayRef(Plan.Swapped), ArrayRef<unsigned>({2}));
}

TEST(SchedulePlan, AnExpressionStaysWithTheLoadsThatCannotMove) {
  Dataflow Block;
  add(Block, Effect::Read);
  add(Block, Effect::Read);
  add(Block, Effect::Pure, {0, 1});
  add(Block, Effect::Write);
  add(Block, Effect::Write, {2});
  EXPECT_EQ(planSchedule(Block, 1).Order, Table<unsigned>({0, 1, 2, 3, 4}));
}
