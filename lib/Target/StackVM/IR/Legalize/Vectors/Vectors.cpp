#include "IR/Vectors.h"
#include "IR/Features.h"
#include "IR/Threads.h"
#include "IR/Legalize/Vectors/Splitter.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::StackVM;

/// admitModule() has looked at each result, but not at constant operands.
static bool hasScalableVector(const Instruction &I) {
  return any_of(I.operand_values(),
                [](const Value *V) { return V->getType()->isScalableTy(); });
}

static bool isVector(const Value *V) { return V->getType()->isVectorTy(); }
static bool isCompound(const Value *V) {
  return isa<ConstantExpr, ConstantAggregate>(V);
}

bool StackVM::mayHideVectors(const Instruction &I) {
  return any_of(I.operand_values(), [](const Value *V) {
    return isCompound(V) &&
           any_of(cast<Constant>(V)->operand_values(), [](const Value *Part) {
             return isVector(Part) || isCompound(Part);
           });
  });
}

void StackVM::exposeVectors(Function &F) {
  SetVector<Value *> Constants;
  for (Instruction &I : instructions(F))
    Constants.insert_range(make_filter_range(I.operand_values(), isCompound));
  SmallVector<Constant *, 4> Hiding;
  for (size_t Next = 0; Next != Constants.size(); ++Next) {
    auto *C = cast<Constant>(Constants[Next]);
    Constants.insert_range(make_filter_range(C->operand_values(), isCompound));
    if (isa<ConstantExpr>(C) && any_of(C->operand_values(), isVector))
      Hiding.push_back(C);
  }
  convertUsersOfConstantsToInstructions(
      Hiding, &F, /*RemoveDeadConstants=*/false, /*IncludeSelf=*/true);
}

/// Gives the result of \p Invoke a block of its own to be split in.
static void makeRoomAfter(InvokeInst &Invoke) {
  BasicBlock *Next = Invoke.getNormalDest();
  BasicBlock *Room =
      BasicBlock::Create(Invoke.getContext(), "", Next->getParent(), Next);
  IRBuilder<>(Room).CreateBr(Next);
  Next->replacePhiUsesWith(Invoke.getParent(), Room);
  Invoke.setNormalDest(Room);
}

void StackVM::lowerVectors(Function &F, const StackVMSubtarget &ST,
                           TargetMachine &) {
  if (any_of(instructions(F), hasScalableVector))
    return refuseBody(F, NoScalableVectors);
  // In a block that cannot be reached, a use may come before its definition.
  EliminateUnreachableBlocks(F);

  VectorContext Context(F, ST);
  Splitter Split(Context);
  SmallVector<Instruction *, 32> Work;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *BB)
      if (Split.usesVectors(I))
        Work.push_back(&I);

  Split.splitArguments();
  for (Instruction *I : Work) {
    if (auto *Invoke = dyn_cast<InvokeInst>(I);
        Invoke && !Invoke->getType()->isVoidTy())
      makeRoomAfter(*Invoke);
    else if (isa<LoadInst, StoreInst>(I) && I->isAtomic())
      lowerAtomic(*I, ST);
    Split.lower(*I);
  }
  Split.finish();
}
