/// \file
/// Runs the steps of IR/Steps.h, finding their work in one walk of each
/// function.

#include "ABI/Signature.h"
#include "IR/Passes.h"
#include "IR/Steps.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace llvm::StackVM;

static void makeNonAtomic(Instruction &I) {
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
  case Intrinsic::threadlocal_address:
    Call.replaceAllUsesWith(Call.getArgOperand(0));
    Call.eraseFromParent();
    break;
  default:
    break;
  }
}

static void lowerInstruction(Instruction &I, const StackVMSubtarget &ST) {
  if (auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return lowerIntrinsic(*Intrinsic, ST);
  if (isa<CallInst, InvokeInst>(I)) {
    // With no exception model, nothing is ever thrown.
    auto *Invoke = dyn_cast<InvokeInst>(&I);
    CallInst &Call = Invoke ? *changeToCall(Invoke) : cast<CallInst>(I);
    if (const Function *Callee = functionBehind(Call.getCalledOperand());
        Callee && Callee->getFunctionType() != Call.getFunctionType())
      adaptCall(Call, *Callee);
  } else if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    narrowSwitch(*Switch);
  } else if (auto *Arg = dyn_cast<VAArgInst>(&I)) {
    lowerVAArg(*Arg, ST);
  } else if (I.isAtomic() && !ST.hasAtomics()) {
    forbidSharedMemory(*I.getModule());
    makeNonAtomic(I);
  }
}

/// A quick test that passes all that lowerInstruction() changes.
static bool mayNeedLowering(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallInst>(&I)) {
    const Function *Callee = Call->getCalledFunction();
    return !Callee || Callee->isIntrinsic();
  }
  return isa<InvokeInst, SwitchInst, VAArgInst>(I) || I.isAtomic();
}

static void lowerFunction(Function &F, const StackVMSubtarget &ST) {
  lowerBlockAddresses(F);
  SmallVector<Instruction *, 32> Work;
  for (Instruction &I : instructions(F))
    if (mayNeedLowering(I))
      Work.push_back(&I);
  // Splitting a block takes time by what follows the split, so go backwards.
  for (Instruction *I : reverse(Work))
    lowerInstruction(*I, ST);
}

static void lowerVariable(GlobalVariable &Variable,
                          const StackVMSubtarget &ST) {
  // The object format has no common symbols.
  if (Variable.hasCommonLinkage())
    Variable.setLinkage(GlobalValue::WeakAnyLinkage);
  if (Variable.isThreadLocal() && !(ST.hasAtomics() && ST.hasBulkMemory())) {
    forbidSharedMemory(*Variable.getParent());
    Variable.setThreadLocal(false);
  }
}

void StackVM::lowerModule(Module &M, TargetMachine &TM) {
  addPrototypes(M);
  wrapMain(M);
  unifyFeatures(M, TM);
  const StackVMSubtarget &ST = StackVMSubtarget::of(M, TM);
  if (pinLibraryABI(M, ST))
    unifyFeatures(M, TM);
  for (GlobalVariable &Variable : M.globals())
    lowerVariable(Variable, ST);
  for (Function &F : M)
    if (!F.isDeclaration())
      lowerFunction(F, ST);
}
