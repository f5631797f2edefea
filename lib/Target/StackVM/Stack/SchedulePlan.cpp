/// \file
/// A value can stay on the stack if it is computed right before its first user,
/// after the operands that come before it. That is the order in which a tree is
/// written in postfix, so the block is cut into such trees.
///
/// The order is built from the bottom. Placing an operation asks for its
/// operands, the last first. The producer of one is placed next if all its
/// other users are placed, and if its effects let it pass all that is not.
/// Otherwise it keeps its place, and later becomes the root of a tree itself.

#include "Stack/SchedulePlan.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::StackVM;

/// An operation moves no further than this, which bounds how many more values
/// are live at once than in the original order.
constexpr unsigned MaxDistance = 1024;

namespace {

class Scheduler {
public:
  explicit Scheduler(const Dataflow &Block);

  SchedulePlan run(unsigned NumTerminators);

private:
  struct State {
    /// The uses of its results that are still to be placed.
    unsigned Waiting = 0;
    /// The last operation with effects that would have to move with it.
    unsigned Anchor = None;
    bool IsPlaced = false;
  };

  unsigned lastUnplaced(Table<unsigned> &Operations);
  bool canMove(unsigned Op);
  bool shouldSwap(const Dataflow::Operation &Op);
  void place(unsigned I);
  void placeTree(unsigned Root);

  const Dataflow &Block;
  Table<State> States;
  /// In order, the writes, and the reads and writes.
  Table<unsigned> Writes, Accesses;
  /// The values that placed operations have yet to ask for, next last.
  Table<unsigned> Wanted;
  /// Every operation after this one is placed.
  unsigned Frontier;
  SchedulePlan Plan;
};

} // namespace

Scheduler::Scheduler(const Dataflow &Block)
    : Block(Block), States(Block.Operations.size()),
      Frontier(Block.Operations.size()) {
  for (auto [I, Op] : enumerate(Block.Operations)) {
    State &S = States[I];
    for (unsigned Result : Op.results())
      S.Waiting += Block.Values[Result].NumUses;
    if (Op.Effects != Effect::Pure) {
      S.Anchor = I;
      Accesses.push_back(I);
      if (Op.Effects == Effect::Write)
        Writes.push_back(I);
      continue;
    }
    // An expression moves whole or not at all. Leaving its leaves behind would
    // take a local for each, where its result takes one.
    for (unsigned Operand : Op.operands()) {
      unsigned V = Block.Operands[Operand];
      if (V == None || Block.Values[V].NumUses != 1)
        continue;
      unsigned Anchor = States[Block.Values[V].Producer].Anchor;
      if (Anchor != None && (S.Anchor == None || Anchor > S.Anchor))
        S.Anchor = Anchor;
    }
  }
}

/// Returns 0 if all are placed.
unsigned Scheduler::lastUnplaced(Table<unsigned> &Operations) {
  while (!Operations.empty() && States[Operations.back()].IsPlaced)
    Operations.pop_back();
  return Operations.empty() ? 0 : Operations.back();
}

/// Whether \p Op may pass all the unplaced operations after it.
bool Scheduler::canMove(unsigned Op) {
  if (Frontier - Op > MaxDistance)
    return false;
  // A pad may need what escapes.
  if (Block.UnwindsAt != None && Op < Block.UnwindsAt &&
      !States[Block.UnwindsAt].IsPlaced &&
      any_of(
          Block.Operations[Op].results(),
          [&](unsigned V) { return Block.Values[V].Escapes; }))
    return false;
  unsigned Anchor = States[Op].Anchor;
  if (Anchor == None)
    return true;
  bool IsWrite = Block.Operations[Anchor].Effects == Effect::Write;
  return lastUnplaced(IsWrite ? Accesses : Writes) <= Anchor;
}

/// An operand that must stay behind can wait on the stack only if it is first.
bool Scheduler::shouldSwap(const Dataflow::Operation &Op) {
  if (!Op.Commutes)
    return false;
  unsigned First = Block.Operands[Op.FirstOperand],
           Second = Block.Operands[Op.FirstOperand + 1];
  if (First == None || Second == None)
    return false;
  unsigned Left = Block.Values[First].Producer,
           Right = Block.Values[Second].Producer;
  return States[Right].Waiting == 1 && !canMove(Right) &&
         (Left > Right || canMove(Left));
}

void Scheduler::place(unsigned I) {
  const Dataflow::Operation &Op = Block.Operations[I];
  States[I].IsPlaced = true;
  Plan.Order.push_back(I);
  append_range(Wanted,
               ArrayRef(Block.Operands).slice(Op.FirstOperand, Op.NumOperands));
  if (shouldSwap(Op)) {
    Plan.Swapped.push_back(I);
    std::swap(Wanted.end()[-1], Wanted.end()[-2]);
  }
}

/// Places \p Root, and right above it the producers of its operands that can
/// move there.
void Scheduler::placeTree(unsigned Root) {
  place(Root);
  while (!Wanted.empty()) {
    unsigned V = Wanted.pop_back_val();
    if (V == None)
      continue;
    unsigned Producer = Block.Values[V].Producer;
    if (--States[Producer].Waiting == 0 && canMove(Producer))
      place(Producer);
  }
}

SchedulePlan Scheduler::run(unsigned NumTerminators) {
  for (unsigned I = 0; I != NumTerminators; ++I)
    placeTree(--Frontier);

  // The next value of a phi can share the phi's local only if it comes after
  // the phi's last use.
  for (const Dataflow::Value &V : reverse(Block.Values))
    if (const State &S = States[V.Producer]; V.FeedsPhi && !S.IsPlaced &&
                                             !S.Waiting && S.Anchor == None &&
                                             canMove(V.Producer))
      placeTree(V.Producer);

  while (Frontier != 0)
    if (!States[--Frontier].IsPlaced)
      placeTree(Frontier);
  std::reverse(Plan.Order.begin(), Plan.Order.end());
  return std::move(Plan);
}

SchedulePlan StackVM::planSchedule(const Dataflow &Block,
                                   unsigned NumTerminators) {
  return Scheduler(Block).run(NumTerminators);
}
