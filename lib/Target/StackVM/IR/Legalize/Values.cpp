/// \file
/// Gets rid of the values that no register can hold: the addresses of blocks,
/// references in memory, variadic arguments and large aggregates.
///
/// Expects no `invoke` and no constrained intrinsic. Leaves no `va_arg` and no
/// `indirectbr`, and every vector in plain sight, as an operand or a result.
/// These steps may make new vectors, which is why they come before those are
/// split.

#include "ABI/Signature.h"
#include "IR/Features.h"
#include "IR/IR.h"
#include "IR/Legalize/Legalize.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace llvm::StackVM;

void StackVM::lowerAtomic(Instruction &I, const StackVMSubtarget &ST) {
  if (ST.hasAtomics()) {
    // With no signals, a thread has nothing to order against itself.
    if (auto *Fence = dyn_cast<FenceInst>(&I);
        Fence && Fence->getSyncScopeID() == SyncScope::SingleThread)
      Fence->eraseFromParent();
    return;
  }
  forbidSharedMemory(*I.getModule());
  if (auto *Load = dyn_cast<LoadInst>(&I))
    Load->setAtomic(AtomicOrdering::NotAtomic);
  else if (auto *Store = dyn_cast<StoreInst>(&I))
    Store->setAtomic(AtomicOrdering::NotAtomic);
  else if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    lowerAtomicRMWInst(Update);
  else if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
    lowerAtomicCmpXchgInst(Exchange);
  else
    I.eraseFromParent(); // A fence.
}

/// Turns the constants that are computed from vectors into instructions.
static void exposeVectors(Function &F) {
  SetVector<Value *> Constants;
  for (Instruction &I : instructions(F))
    Constants.insert_range(
        make_filter_range(I.operand_values(), isCompoundConstant));
  SmallVector<Constant *, 4> Hiding;
  for (size_t Next = 0; Next != Constants.size(); ++Next) {
    auto *C = cast<Constant>(Constants[Next]);
    Constants.insert_range(
        make_filter_range(C->operand_values(), isCompoundConstant));
    if (isa<ConstantExpr>(C) && any_of(C->operand_values(), [](const Value *V) {
          return V->getType()->isVectorTy();
        }))
      Hiding.push_back(C);
  }
  convertUsersOfConstantsToInstructions(
      Hiding, &F, /*RemoveDeadConstants=*/false, /*IncludeSelf=*/true);
}

/// Whether lowering \p I may make vectors, aggregates or rare operations.
static bool isLoweredFirst(const Instruction &I, const StackVMSubtarget &ST) {
  // Adapting a call to its callee may cast to or from a vector.
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    const Function *Callee = functionBehind(Call->getCalledOperand());
    if (Callee && Callee->getFunctionType() != Call->getFunctionType())
      return mayUseVectors(I) ||
             any_of(Callee->getFunctionType()->subtypes(), mayHoldVectors);
    return hasOddVariadics(*Call, ST);
  }
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return Update->isFloatingPointOperation();
  return isa<VAArgInst>(I);
}

static void lowerFirst(Instruction &I, const StackVMSubtarget &ST) {
  if (auto *Call = dyn_cast<CallInst>(&I))
    lowerCall(*Call, ST);
  else if (auto *Arg = dyn_cast<VAArgInst>(&I))
    lowerVAArg(*Arg, ST);
  else
    lowerAtomic(I, ST);
}

void StackVM::legalizeValues(Function &F, Survey &Found,
                             const StackVMSubtarget &ST) {
  lowerBlocks(F);
  Found.invalidate();
  if (Found->MayHideVectors) {
    exposeVectors(F);
    Found.invalidate();
  }
  if (Found->HasReferences) {
    lowerReferenceValues(F, ST);
    Found.invalidate();
  }
  auto First = filter_to_vector(Found->Operations, [&](Instruction *I) {
    return isLoweredFirst(*I, ST);
  });
  for (Instruction *I : reverse(First)) {
    lowerFirst(*I, ST);
    Found.invalidate();
  }
  if (Found->HasLargeAggregates) {
    keepAggregatesInMemory(F);
    Found.invalidate();
  }
}
