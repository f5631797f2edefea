/// \file
/// The steps that change how a function branches. New blocks are made here, and
/// never in the Legalizer.

#include "IR/Steps.h"
#include "llvm/Analysis/SimplifyQuery.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::StackVM;

using BlockNumbers = DenseMap<BasicBlock *, ConstantInt *>;

static void lowerIndirectBranch(IndirectBrInst &Branch,
                                const BlockNumbers &Numbers) {
  BasicBlock *From = Branch.getParent();
  BasicBlock *Nowhere =
      BasicBlock::Create(From->getContext(), "", From->getParent());
  IRBuilder<> B(Nowhere);
  B.CreateUnreachable();

  B.SetInsertPoint(&Branch);
  SwitchInst *Switch =
      B.CreateSwitch(B.CreatePtrToInt(Branch.getAddress(), B.getInt32Ty()),
                     Nowhere, Branch.getNumDestinations());
  SmallPtrSet<BasicBlock *, 16> Seen;
  for (BasicBlock *To : Branch.successors())
    if (Numbers.contains(To) && Seen.insert(To).second)
      Switch->addCase(Numbers.at(To), To);
    else
      To->removePredecessor(From, /*KeepOneInputPHIs=*/true);
  Branch.eraseFromParent();
}

void StackVM::lowerBlockAddresses(Function &F) {
  BlockNumbers Numbers;
  SmallVector<IndirectBrInst *, 0> Branches;
  for (BasicBlock &BB : F) {
    if (auto *Branch = dyn_cast<IndirectBrInst>(BB.getTerminator()))
      Branches.push_back(Branch);
    if (!BB.hasAddressTaken())
      continue;
    // Zero would compare equal to null.
    ConstantInt *Number =
        ConstantInt::get(Type::getInt32Ty(F.getContext()), Numbers.size() + 1);
    Numbers[&BB] = Number;
    BlockAddress *Address = BlockAddress::get(&BB);
    Address->replaceAllUsesWith(
        ConstantExpr::getIntToPtr(Number, Address->getType()));
    Address->destroyConstant();
  }
  for (IndirectBrInst *Branch : Branches)
    lowerIndirectBranch(*Branch, Numbers);
}

void StackVM::narrowSwitch(SwitchInst &Switch) {
  Value *Selector = Switch.getCondition();
  if (Selector->getType()->getIntegerBitWidth() <= 32 ||
      Switch.getNumCases() < 4)
    return;
  APInt Low = Switch.case_begin()->getCaseValue()->getValue(), High = Low;
  for (auto Case : Switch.cases()) {
    Low = APIntOps::smin(Low, Case.getCaseValue()->getValue());
    High = APIntOps::smax(High, Case.getCaseValue()->getValue());
  }
  if (!(High - Low).isIntN(30))
    return;

  IRBuilder<> B(&Switch);
  Value *Distance = B.CreateSub(Selector, B.getInt(Low));
  Value *Clamped = B.CreateBinaryIntrinsic(Intrinsic::umin, Distance,
                                           B.getInt(High - Low + 1));
  Switch.setCondition(B.CreateTrunc(Clamped, B.getInt32Ty()));
  for (auto Case : Switch.cases())
    Case.setValue(B.getInt((Case.getCaseValue()->getValue() - Low).trunc(32)));
}

void StackVM::guardLength(MemIntrinsic &Call) {
  Value *Length = Call.getLength();
  if (isa<ConstantInt>(Length) ||
      isKnownNonZero(Length, SimplifyQuery(Call.getDataLayout(), &Call)))
    return;
  Value *IsNeeded = IRBuilder<>(&Call).CreateIsNotNull(Length);
  Call.moveBefore(
      SplitBlockAndInsertIfThen(IsNeeded, &Call, /*Unreachable=*/false)
          ->getIterator());
}
