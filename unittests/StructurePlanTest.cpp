/// \file
/// Checks that each edge of a graph still leads to its target once it is
/// structured, and the shapes of common cases.

#include "Control/StructurePlan.h"
#include "Random.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::StackVM;

using Step = StructureStep;

static Table<NodeShape> shapesOf(const Edges &Successors, Random Dice) {
  Table<NodeShape> Shapes;
  for (const auto &To : Successors) {
    NodeShape &Shape = Shapes.emplace_back();
    Shape.End = To.empty()
                    ? Dice.below(2) ? NodeShape::Return : NodeShape::Leave
                : To.size() == 1 ? NodeShape::Jump
                : To.size() == 2 ? NodeShape::Branch
                                 : NodeShape::Table;
    Shape.Taken = To.empty() ? None : To.front();
    Shape.NotTaken = To.empty() ? None : To.back();
    Shape.NegationCost = static_cast<int>(Dice.below(3)) - 1;
    Shape.IsHeavy = Dice.below(2);
  }
  return Shapes;
}

namespace {

/// Runs a plan as an engine would.
struct Engine {
  ArrayRef<Step> Steps;

  static bool opens(Step S) {
    return is_contained({Step::Block, Step::Loop, Step::If}, S.Action);
  }
  static bool closes(Step S) {
    return is_contained({Step::EndBlock, Step::EndLoop, Step::EndIf}, S.Action);
  }

  /// The first `end` or `else` from \p At that belongs \p Depth constructs out.
  size_t endOf(size_t At, int Depth, bool StopAtElse = false) const {
    while (++At != Steps.size()) {
      Depth += opens(Steps[At]) - closes(Steps[At]);
      if (Depth < 0 ||
          (Depth == 0 && StopAtElse && Steps[At].Action == Step::Else))
        break;
    }
    return At;
  }

  /// The step after which a branch at \p At goes on.
  size_t branch(size_t At) const {
    size_t End = endOf(At, static_cast<int>(Steps[At].Operand));
    if (End == Steps.size() || Steps[End].Action != Step::EndLoop)
      return End;
    for (int Depth = 1; Depth != 0;
         Depth += closes(Steps[End]) - opens(Steps[End]))
      --End;
    return End;
  }

  /// The node that runs after the one at \p At takes its successor \p Way.
  unsigned next(size_t At, unsigned Way) const {
    bool Condition = Way == 0;
    while (++At < Steps.size()) {
      switch (Steps[At].Action) {
      case Step::Code:
        return Steps[At].Operand;
      case Step::Return:
        return None;
      case Step::Negate:
        Condition = !Condition;
        break;
      case Step::If:
        At = Condition ? At : endOf(At, 0, /*StopAtElse=*/true);
        break;
      case Step::Else:
        At = endOf(At, 0);
        break;
      case Step::BrIf:
        At = Condition ? branch(At) : At;
        break;
      case Step::Br:
        At = branch(At);
        break;
      case Step::TableTarget:
        At = branch(At + Way);
        break;
      default:
        break;
      }
    }
    return None;
  }
};

} // namespace

static std::vector<Step::Kind> actionsFor(const Edges &Successors) {
  Table<NodeShape> Shapes = shapesOf(Successors, Random(0));
  for (NodeShape &Shape : Shapes) {
    Shape.NegationCost = 0;
    Shape.IsHeavy = true;
  }
  Shapes.back().End = NodeShape::Leave;
  std::vector<Step::Kind> Actions;
  for (Step S : planStructure(graphOf(Successors), Shapes))
    Actions.push_back(S.Action);
  return Actions;
}

TEST(StructurePlan, EveryEdgeOfARandomGraphLeadsToItsTarget) {
  unsigned NumTried = 0;
  for (unsigned Seed = 0; Seed != 6000; ++Seed) {
    Edges Successors = Random(Seed).graph();
    if (!isReducible(Successors))
      continue;
    ++NumTried;
    Table<NodeShape> Shapes = shapesOf(Successors, Random(Seed));
    Table<Step> Steps = planStructure(graphOf(Successors), Shapes);
    Table<unsigned> Written;
    for (auto [At, S] : enumerate(Steps)) {
      if (S.Action != Step::Code)
        continue;
      Written.push_back(S.Operand);
      if (Shapes[S.Operand].End == NodeShape::Return)
        ASSERT_EQ(Engine{Steps}.next(At, 0), None) << "seed " << Seed;
      for (auto [Way, To] : enumerate(Successors[S.Operand]))
        ASSERT_EQ(Engine{Steps}.next(At, Way), To) << "seed " << Seed;
    }
    sort(Written);
    ASSERT_EQ(Written, numbersBelow(Successors.size())) << "seed " << Seed;
  }
  EXPECT_GT(NumTried, 1000U);
}

TEST(StructurePlan, ADiamondIsAnIfWithAnElse) {
  EXPECT_EQ(actionsFor({{1, 2}, {3}, {3}, {}}),
            std::vector({Step::Code, Step::If, Step::Code, Step::Else,
                         Step::Code, Step::EndIf, Step::Code}));
}

TEST(StructurePlan, WhatFollowsALoopComesAfterItsEnd) {
  EXPECT_EQ(actionsFor({{1}, {1, 2}, {}}),
            std::vector({Step::Code, Step::Loop, Step::Code, Step::BrIf,
                         Step::EndLoop, Step::Code}));
}
