/// \file
/// Keeps the functions of the C library and of compiler-rt on the standard ABI
/// when the module has the multi-value one. It has nothing to do under
/// `-stackvm-multivalue-runtime`, which says that they have that ABI too.
///
/// Expects symbols with their final types. Leaves an attribute on each such
/// function with several results, and a thunk in place of its address:
///
///   @p = global ptr @fmodl   =>   @p = global ptr @fmodl.multivalue

#include "ABI/Signature.h"
#include "IR/Features.h"
#include "IR/IR.h"
#include "IR/Module/Module.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/RuntimeLibcalls.h"

using namespace llvm;
using namespace llvm::StackVM;

/// A call through a pointer uses the module's ABI, and so does one that returns
/// for its caller.
static bool needsThunk(const Use &U) {
  return isCallee(U) ? cast<CallBase>(U.getUser())->isMustTailCall()
                     : !isa<GlobalAlias>(U.getUser());
}

/// All objects share the thunk, so that addresses compare.
static void addThunk(Function &F) {
  Module &M = *F.getParent();
  Function *Thunk =
      Function::Create(F.getFunctionType(), Function::LinkOnceODRLinkage,
                       F.getName() + ".multivalue", M);
  Thunk->setVisibility(GlobalValue::HiddenVisibility);
  Thunk->setComdat(M.getOrInsertComdat(Thunk->getName()));
  F.replaceUsesWithIf(Thunk, needsThunk);
  forward(*Thunk, F);
}

void StackVM::pinLibraryABI(Module &M, TargetMachine &TM) {
  const StackVMSubtarget &ST = StackVMSubtarget::of(M, TM);
  if (libcallResultPlace(ST) == resultPlaceOf(nullptr, ST))
    return;
  TargetLibraryInfoImpl LibraryImpl(M.getTargetTriple());
  TargetLibraryInfo Library(LibraryImpl);
  for (Function &F : M) {
    LibFunc Known;
    if (F.hasLocalLinkage() || F.isIntrinsic() ||
        Signature(F, ST).Results.size() < 2)
      continue;
    if (!Library.getLibFunc(F.getName(), Known) &&
        RTLIB::RuntimeLibcallsInfo::lookupLibcallImplName(F.getName()).empty())
      continue;
    setResultPlace(F, libcallResultPlace(ST));
    if (any_of(F.uses(), needsThunk))
      addThunk(F);
  }
  inheritFeatures(M);
}
