#include "IR/Vectors.h"
#include "IR/Features.h"
#include "IR/Threads.h"
#include "IR/Vectors/Splitter.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::StackVM;

static bool hasScalableVector(const Instruction &I) {
  return I.getType()->isScalableTy() ||
         any_of(I.operand_values(),
                [](const Value *V) { return V->getType()->isScalableTy(); });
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
    return refuseBody(F, "scalable vectors belong to other machines; give the "
                         "vector a fixed length");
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
