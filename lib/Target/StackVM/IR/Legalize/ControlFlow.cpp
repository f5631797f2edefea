/// \file
/// The steps that change how a function branches. New blocks are made here, and
/// never in the Legalizer.

#include "IR/Legalize/Legalize.h"
#include "Markers/Markers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/SimplifyQuery.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;
using namespace llvm::StackVM;

/// The IRTranslator takes time by the square of a phi's inputs.
constexpr unsigned MaxPhiInputs = 1024;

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

/// Replacing one element of a constant table takes time by the table's size, so
/// initialisers are rebuilt whole first.
static void replaceAddresses(ValueToValueMapTy &Numbered,
                             ArrayRef<BlockAddress *> Addresses) {
  SmallSetVector<Constant *, 16> Users(Addresses.begin(), Addresses.end());
  for (size_t I = 0; I != Users.size(); ++I)
    if (!isa<GlobalValue>(Users[I]))
      for (User *U : Users[I]->users())
        if (auto *C = dyn_cast<Constant>(U))
          Users.insert(C);
  for (Constant *C : Users)
    if (auto *Variable = dyn_cast<GlobalVariable>(C))
      Variable->setInitializer(MapValue(Variable->getInitializer(), Numbered,
                                        RF_IgnoreMissingLocals));

  SmallVector<Value *> Numbers;
  for (BlockAddress *Address : Addresses)
    Numbers.push_back(Numbered[Address]);
  Numbered.clear(); // It would follow each replacement.
  for (auto [Address, Number] : zip(Addresses, Numbers)) {
    Address->removeDeadConstantUsers();
    Address->replaceAllUsesWith(Number);
    Address->destroyConstant();
  }
}

static void numberBlocks(Function &F) {
  BlockNumbers Numbers;
  ValueToValueMapTy Numbered;
  SmallVector<BlockAddress *> Addresses;
  for (BasicBlock &BB : F)
    if (BB.hasAddressTaken()) {
      BlockAddress *Address = Addresses.emplace_back(BlockAddress::get(&BB));
      // Zero would compare equal to null.
      ConstantInt *Number =
          ConstantInt::get(Type::getInt32Ty(F.getContext()), Addresses.size());
      Numbers[&BB] = Number;
      Numbered[Address] = ConstantExpr::getIntToPtr(Number, Address->getType());
    }
  replaceAddresses(Numbered, Addresses);
  for (BasicBlock &BB : F)
    if (auto *Branch = dyn_cast<IndirectBrInst>(BB.getTerminator()))
      lowerIndirectBranch(*Branch, Numbers);
}

/// Has the predecessors of \p Merge reach it in groups, each through a new
/// block.
static void funnel(BasicBlock &Merge) {
  DenseMap<BasicBlock *, BasicBlock *> FunnelOf;
  SmallVector<BasicBlock *> Funnels;
  for (BasicBlock *From : cast<PHINode>(Merge.front()).blocks()) {
    if (FunnelOf.contains(From))
      continue;
    if (FunnelOf.size() % MaxPhiInputs == 0)
      Funnels.push_back(
          BasicBlock::Create(Merge.getContext(), "", Merge.getParent()));
    FunnelOf[From] = Funnels.back();
    From->getTerminator()->replaceSuccessorWith(&Merge, Funnels.back());
  }
  for (PHINode &Phi : Merge.phis()) {
    for (BasicBlock *Funnel : Funnels)
      PHINode::Create(Phi.getType(), MaxPhiInputs, "", Funnel);
    for (auto [Input, From] : zip(Phi.incoming_values(), Phi.blocks()))
      cast<PHINode>(FunnelOf[From]->back()).addIncoming(Input, From);
    Phi.removeIncomingValueIf([](unsigned) { return true; },
                              /*DeletePHIIfEmpty=*/false);
    for (BasicBlock *Funnel : Funnels)
      Phi.addIncoming(&Funnel->back(), Funnel);
  }
  for (BasicBlock *Funnel : Funnels)
    BranchInst::Create(&Merge, Funnel);
}

void StackVM::lowerBlocks(Function &F) {
  bool HasAddresses = false;
  SmallVector<BasicBlock *, 0> WideMerges;
  for (BasicBlock &BB : F) {
    HasAddresses |=
        BB.hasAddressTaken() || isa<IndirectBrInst>(BB.getTerminator());
    if (auto *Phi = dyn_cast<PHINode>(&BB.front());
        Phi && Phi->getNumIncomingValues() > 2 * MaxPhiInputs &&
        padOf(*Phi->getIncomingBlock(0)) != &BB)
      WideMerges.push_back(&BB);
  }
  if (HasAddresses)
    numberBlocks(F);
  for (BasicBlock *Merge : WideMerges)
    funnel(*Merge);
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
