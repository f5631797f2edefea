/// \file
/// Runs stack plans on a model of the operand stack, and counts their steps.

#include "Stack/StackPlan.h"
#include "Random.h"
#include "gtest/gtest.h"
#include <set>

using namespace llvm;
using namespace llvm::StackVM;

/// Runs the plan for \p Block on a stack of value numbers, and returns how many
/// steps are not operations.
static unsigned simulate(const Dataflow &Block) {
  SmallVector<StackStep> Steps;
  planStack(Block, Steps);
  SmallVector<unsigned> Stack;
  std::set<unsigned> Locals = {None};
  unsigned NextOperation = 0;
  auto Pop = [&] { return Stack.empty() ? None - 1 : Stack.pop_back_val(); };
  for (auto [Action, Index] : Steps) {
    if (Action == StackStep::Run) {
      EXPECT_EQ(Index, NextOperation++);
      for (unsigned Operand : reverse(Block.Operations[Index].operands()))
        EXPECT_EQ(Pop(), Block.Operands[Operand]);
      append_range(Stack, Block.Operations[Index].results());
    } else if (Action == StackStep::Fetch) {
      EXPECT_TRUE(Locals.contains(Block.Operands[Index]));
      Stack.push_back(Block.Operands[Index]);
    } else {
      EXPECT_EQ(Pop(), Index);
      if (Action != StackStep::Drop)
        Locals.insert(Index);
      if (Action == StackStep::Tee)
        Stack.push_back(Index);
    }
  }
  EXPECT_TRUE(Stack.empty());
  EXPECT_EQ(NextOperation, Block.Operations.size());
  for (auto [V, Value] : enumerate(Block.Values))
    EXPECT_TRUE(!Value.Escapes || Locals.contains(V));
  return Steps.size() - NextOperation;
}

/// A call with \p NumResults, and then one that takes \p Operands.
static Dataflow twoCalls(unsigned NumResults, ArrayRef<unsigned> Operands) {
  Dataflow Block;
  Block.addOperation(Effect::Write);
  for (unsigned I = 0; I != NumResults; ++I)
    Block.addResult();
  Block.addOperation(Effect::Write);
  for (unsigned V : Operands)
    Block.addOperand(V);
  return Block;
}

TEST(StackPlan, GivesEveryOperationItsOperandsOnRandomBlocks) {
  for (unsigned Seed = 0; Seed != 5000 && !HasFailure(); ++Seed) {
    SCOPED_TRACE(Seed);
    simulate(Random(Seed).block());
  }
}

TEST(StackPlan, ResultsPassedOnInOrderNeedNoLocal) {
  EXPECT_EQ(simulate(twoCalls(3, {0, 1, 2})), 0U);
}

TEST(StackPlan, SwappedResultsGoThroughLocals) {
  EXPECT_EQ(simulate(twoCalls(2, {1, 0})), 4U);
}

TEST(StackPlan, AnUnusedLastResultIsDropped) {
  EXPECT_EQ(simulate(twoCalls(2, {0})), 1U);
}

TEST(StackPlan, AValueUsedTwiceIsTeed) {
  EXPECT_EQ(simulate(twoCalls(1, {0, 0})), 2U);
}
