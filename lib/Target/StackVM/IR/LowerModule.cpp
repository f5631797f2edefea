/// \file
/// Runs the steps of IR lowering, finding their work in one walk of each
/// function.

#include "ABI/Signature.h"
#include "IR/Exceptions.h"
#include "IR/Passes.h"
#include "IR/References.h"
#include "IR/Steps.h"
#include "IR/Threads.h"
#include "IR/Vectors.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::StackVM;

static void lowerIntrinsic(IntrinsicInst &Call, const StackVMSubtarget &ST) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::memcpy:
  case Intrinsic::memmove:
  case Intrinsic::memset:
    if (ST.hasBulkMemoryOpt())
      guardLength(cast<MemIntrinsic>(Call));
    break;
  case Intrinsic::vacopy:
    lowerVACopy(cast<VACopyInst>(Call));
    break;
  default:
    break;
  }
}

static void lowerInstruction(Instruction &I, const StackVMSubtarget &ST) {
  if (auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return lowerIntrinsic(*Intrinsic, ST);
  if (auto *Call = dyn_cast<CallInst>(&I)) {
    if (const Function *Callee = functionBehind(Call->getCalledOperand());
        Callee && Callee->getFunctionType() != Call->getFunctionType())
      adaptCall(*Call, *Callee);
  } else if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    narrowSwitch(*Switch);
  } else if (auto *Arg = dyn_cast<VAArgInst>(&I)) {
    lowerVAArg(*Arg, ST);
  } else if (I.isAtomic()) {
    lowerAtomic(I, ST);
  }
}

/// A quick test that passes all that lowerInstruction() changes.
static bool mayNeedLowering(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallInst>(&I)) {
    const Function *Callee = Call->getCalledFunction();
    return !Callee || Callee->isIntrinsic();
  }
  return isa<SwitchInst, VAArgInst>(I) || I.isAtomic();
}

/// Whether \p T is a vector, or an aggregate that may hold one.
static bool mayHoldVectors(const Type *T) {
  return T->isVectorTy() ||
         (T->isAggregateType() && any_of(T->subtypes(), [](const Type *Member) {
            return Member->isVectorTy() || Member->isAggregateType();
          }));
}

static bool mayUseVectors(const Instruction &I) {
  return mayHoldVectors(I.getType()) ||
         any_of(I.operand_values(),
                [](const Value *V) { return mayHoldVectors(V->getType()); });
}

static void lowerFunction(Function &F, const StackVMSubtarget &ST,
                          TargetMachine &TM) {
  lowerBlockAddresses(F);
  SmallVector<Instruction *, 32> Work;
  auto FindWork = [&] {
    bool HasVectors = false;
    Work.clear();
    for (Instruction &I : instructions(F)) {
      HasVectors |= mayUseVectors(I);
      if (mayNeedLowering(I))
        Work.push_back(&I);
    }
    return HasVectors;
  };
  if (FindWork()) {
    // The scalars that this makes may need lowering in turn.
    lowerVectors(F, ST, TM);
    FindWork();
  }
  // Splitting a block takes time by what follows the split, so go backwards.
  for (Instruction *I : reverse(Work))
    lowerInstruction(*I, ST);
}

void StackVM::lowerModule(Module &M, TargetMachine &TM) {
  addPrototypes(M);
  wrapMain(M);
  unifyFeatures(M, TM);
  const StackVMSubtarget &ST = StackVMSubtarget::of(M, TM);
  if (pinLibraryABI(M, ST))
    unifyFeatures(M, TM);
  lowerExceptions(M, ST, TM);
  lowerThreadLocals(M, ST);
  lowerReferences(M, ST);
  // The object format has no common symbols.
  for (GlobalVariable &Variable : M.globals())
    if (Variable.hasCommonLinkage())
      Variable.setLinkage(GlobalValue::WeakAnyLinkage);
  for (Function &F : M)
    if (!F.isDeclaration())
      lowerFunction(F, ST, TM);
}
