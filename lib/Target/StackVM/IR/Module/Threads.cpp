/// \file
/// Brings atomic operations and thread-local variables to what the module's
/// features allow.
///
/// Expects no `invoke`, and that every pass which adds a thread-local variable
/// has run. Without threads, it leaves those as plain variables. With
/// `atomics`, it leaves only the operations that the machine has: the others
/// become loops around `cmpxchg`, or calls if they are too wide or not aligned.
/// Without that feature, lowerAtomic() later makes each a plain access.

#include "IR/Features.h"
#include "IR/IR.h"
#include "IR/Module/Module.h"
#include "llvm/CodeGen/AtomicExpand.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;
using namespace llvm::StackVM;

/// AtomicExpand can cast a vector of numbers to an integer, but not one of
/// pointers.
static void accessPointerVectorsAsIntegers(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!I.isAtomic() || !isa<LoadInst, StoreInst>(I))
      continue;
    Type *T = getLoadStoreType(&I);
    if (!T->isVectorTy() || !T->isPtrOrPtrVectorTy())
      continue;
    Type *Integers = F.getDataLayout().getIntPtrType(T);
    IRBuilder<> B(&I);
    if (isa<StoreInst>(I)) {
      I.setOperand(0, B.CreatePtrToInt(I.getOperand(0), Integers));
      continue;
    }
    Instruction *Load = I.clone();
    Load->mutateType(Integers);
    Load->dropUnknownNonDebugMetadata();
    I.replaceAllUsesWith(B.CreateIntToPtr(B.Insert(Load), T));
    I.eraseFromParent();
  }
}

static void expandAtomics(Module &M, const StackVMSubtarget &ST) {
  if (!ST.hasAtomics())
    return;
  AtomicExpandPass Expand(ST.getTargetLowering()->getTargetMachine());
  FunctionAnalysisManager Unused;
  for (Function &F : M)
    if (!F.isDeclaration()) {
      accessPointerVectorsAsIntegers(F);
      Expand.run(F, Unused);
    }
}

void StackVM::dropThreadLocality(GlobalValue &Variable) {
  Variable.setThreadLocal(false);
  for (User *U : make_early_inc_range(Variable.users()))
    if (auto *Call = dyn_cast<IntrinsicInst>(U);
        Call && Call->getIntrinsicID() == Intrinsic::threadlocal_address)
      replaceWith(*Call, &Variable);
}

static void lowerThreadLocals(Module &M, const StackVMSubtarget &ST) {
  for (GlobalValue &Variable : concat<GlobalValue>(M.globals(), M.aliases())) {
    if (!Variable.isThreadLocal())
      continue;
    if (ST.hasAtomics() && ST.hasBulkMemory()) {
      // As constants they would be computed on entry, perhaps before the thread
      // has its storage.
      convertUsersOfConstantsToInstructions(&Variable);
      continue;
    }
    forbidSharedMemory(M);
    dropThreadLocality(Variable);
  }
}

void StackVM::lowerThreads(Module &M, TargetMachine &TM) {
  const StackVMSubtarget &ST = StackVMSubtarget::of(M, TM);
  expandAtomics(M, ST);
  lowerThreadLocals(M, ST);
}
