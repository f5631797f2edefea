#include "IR/Threads.h"
#include "llvm/CodeGen/AtomicExpand.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Tells the linker that \p M is only right for a single thread.
static void forbidSharedMemory(Module &M) {
  constexpr StringLiteral Flag = "wasm-feature-shared-mem";
  if (!M.getModuleFlag(Flag))
    M.addModuleFlag(Module::Error, Flag, wasm::WASM_FEATURE_PREFIX_DISALLOWED);
}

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

void StackVM::expandAtomics(Module &M, const StackVMSubtarget &ST) {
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

void StackVM::lowerThreadLocals(Module &M, const StackVMSubtarget &ST) {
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
    Variable.setThreadLocal(false);
    for (User *U : make_early_inc_range(Variable.users()))
      if (auto *Call = dyn_cast<IntrinsicInst>(U);
          Call && Call->getIntrinsicID() == Intrinsic::threadlocal_address) {
        Call->replaceAllUsesWith(&Variable);
        Call->eraseFromParent();
      }
  }
}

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
