/// \file
/// Shapes a switch so that the IRTranslator lowers it well, and in linear time.

#include "IR/Legalize/Scalars/Scalars.h"
#include "Support/Limits.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::StackVM;

/// The IRTranslator's search for tables is quadratic in a switch's cases,
/// unless one table holds them all.
constexpr size_t MaxSparseCases = 256;

using SwitchCase = std::pair<ConstantInt *, BasicBlock *>;

/// The cases in signed order.
static SmallVector<SwitchCase, 0> sortedCases(SwitchInst &Switch) {
  SmallVector<SwitchCase, 0> Cases;
  for (auto Handle : Switch.cases())
    Cases.emplace_back(Handle.getCaseValue(), Handle.getCaseSuccessor());
  sort(Cases, [](SwitchCase A, SwitchCase B) {
    return A.first->getValue().slt(B.first->getValue());
  });
  return Cases;
}

static APInt spanOf(ArrayRef<SwitchCase> Cases) {
  return Cases.back().first->getValue() - Cases.front().first->getValue();
}

static bool needsSplit(ArrayRef<SwitchCase> Cases) {
  return Cases.size() > MaxSparseCases &&
         spanOf(Cases).uge(
             std::min<uint64_t>(4 * Cases.size(), MaxBranchTableSize - 1));
}

/// A table takes an i32, so a wider selector is first clamped to the cases.
static void narrowSelector(SwitchInst &Switch, ArrayRef<SwitchCase> Cases) {
  Value *Selector = Switch.getCondition();
  if (Selector->getType()->getIntegerBitWidth() <= 32 || Cases.size() < 4 ||
      !spanOf(Cases).isIntN(30))
    return;
  const APInt &Low = Cases.front().first->getValue();
  IRBuilder<> B(&Switch);
  Value *Distance = B.CreateSub(Selector, B.getInt(Low));
  Value *Clamped = B.CreateBinaryIntrinsic(Intrinsic::umin, Distance,
                                           B.getInt(spanOf(Cases) + 1));
  Switch.setCondition(B.CreateTrunc(Clamped, B.getInt32Ty()));
  for (auto Handle : Switch.cases())
    Handle.setValue(
        B.getInt((Handle.getCaseValue()->getValue() - Low).trunc(32)));
}

using EdgesByTarget = MapVector<BasicBlock *, SmallVector<BasicBlock *, 1>>;

/// Gives the phis of each target the inputs that came from \p Switch, for the
/// blocks that lead there now.
static void eraseSwitch(SwitchInst &Switch, const EdgesByTarget &NewEdges) {
  BasicBlock *Head = Switch.getParent();
  Switch.eraseFromParent();

  for (auto &[Target, Sources] : NewEdges)
    for (PHINode &Phi : Target->phis()) {
      Value *Input = Phi.getIncomingValueForBlock(Head);
      Phi.removeIncomingValueIf(
          [&](unsigned I) { return Phi.getIncomingBlock(I) == Head; },
          /*DeletePHIIfEmpty=*/false);
      for (BasicBlock *Source : Sources)
        Phi.addIncoming(Input, Source);
    }
}

/// Replaces \p Switch with a binary search for smaller ones.
static void splitInHalves(SwitchInst &Switch, ArrayRef<SwitchCase> All) {
  BasicBlock *Head = Switch.getParent();
  EdgesByTarget NewEdges;
  SmallVector<std::pair<BasicBlock *, ArrayRef<SwitchCase>>> Work = {
      {Head, All}};
  IRBuilder<> B(&Switch);
  while (!Work.empty()) {
    auto [Block, Cases] = Work.pop_back_val();
    B.SetInsertPoint(Block);
    if (needsSplit(Cases)) {
      size_t Half = Cases.size() / 2;
      auto *Below = BasicBlock::Create(B.getContext(), "", Head->getParent());
      auto *Above = BasicBlock::Create(B.getContext(), "", Head->getParent());
      B.CreateCondBr(B.CreateICmpSLT(Switch.getCondition(), Cases[Half].first),
                     Below, Above);
      Work.append(
          {{Below, Cases.take_front(Half)}, {Above, Cases.drop_front(Half)}});
      continue;
    }
    SwitchInst *Leaf = B.CreateSwitch(Switch.getCondition(),
                                      Switch.getDefaultDest(), Cases.size());
    for (auto [Value, Target] : Cases)
      Leaf->addCase(Value, Target);
    for (BasicBlock *Target : successors(Leaf))
      NewEdges[Target].push_back(Block);
    narrowSelector(*Leaf, Cases);
  }
  eraseSwitch(Switch, NewEdges);
}

/// Replaces a switch on a three-way comparison with two plain ones.
static void compareTwice(SwitchInst &Switch, const CmpIntrinsic &Order) {
  BasicBlock *Head = Switch.getParent();
  auto *Rest = BasicBlock::Create(Head->getContext(), "", Head->getParent());
  EdgesByTarget NewEdges;
  auto Edge = [&](BasicBlock *From, int64_t Result) {
    auto *Case =
        ConstantInt::getSigned(cast<IntegerType>(Order.getType()), Result);
    BasicBlock *To = Switch.findCaseValue(Case)->getCaseSuccessor();
    NewEdges[To].push_back(From);
    return To;
  };
  IRBuilder<> B(&Switch);
  Value *Left = Order.getLHS(), *Right = Order.getRHS();
  BasicBlock *Greater = Edge(Head, 1), *Equal = Edge(Rest, 0),
             *Less = Edge(Rest, -1);
  B.CreateCondBr(B.CreateICmp(Order.getGTPredicate(), Left, Right), Greater,
                 Rest);
  B.SetInsertPoint(Rest);
  B.CreateCondBr(B.CreateICmpEQ(Left, Right), Equal, Less);
  for (BasicBlock *Old : successors(&Switch))
    NewEdges.try_emplace(Old);
  eraseSwitch(Switch, NewEdges);
}

/// The IRTranslator orders cases as signed numbers, and computes a table's
/// index in the selector's own type. As an i32 it needs no mask after that.
static void widenSelector(SwitchInst &Switch) {
  IRBuilder<> B(&Switch);
  if (Switch.getCondition()->getType()->getIntegerBitWidth() >= 32)
    return;
  Switch.setCondition(B.CreateZExt(Switch.getCondition(), B.getInt32Ty()));
  for (auto Handle : Switch.cases())
    Handle.setValue(B.getInt(Handle.getCaseValue()->getValue().zext(32)));
}

void StackVM::shapeSwitch(SwitchInst &Switch) {
  if (const auto *Order = dyn_cast<CmpIntrinsic>(Switch.getCondition()))
    return compareTwice(Switch, *Order);
  widenSelector(Switch);
  if (Switch.getNumCases() <= MaxSparseCases &&
      Switch.getCondition()->getType()->getIntegerBitWidth() <= 32)
    return;
  SmallVector<SwitchCase, 0> Cases = sortedCases(Switch);
  if (needsSplit(Cases))
    splitInHalves(Switch, Cases);
  else
    narrowSelector(Switch, Cases);
}
