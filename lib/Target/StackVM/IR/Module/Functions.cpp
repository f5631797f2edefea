/// \file
/// A WebAssembly function has one type, which every direct call must have too.
/// These steps settle it where C is looser.

#include "ABI/Signature.h"
#include "IR/Legalize/Legalize.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/RuntimeLibcalls.h"

using namespace llvm;
using namespace llvm::StackVM;

static bool isCallee(const Use &U) {
  const auto *Call = dyn_cast<CallBase>(U.getUser());
  return Call && Call->isCallee(&U);
}

void StackVM::addPrototypes(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    if (!F.isVarArg() || !F.isDeclaration() ||
        !F.hasFnAttribute("no-prototype"))
      continue;
    FunctionType *Type = FunctionType::get(
        F.getReturnType(), F.getFunctionType()->params(), /*isVarArg=*/false);
    // The last use in the list is the first in the module.
    for (const Use &U : F.uses())
      if (isCallee(U))
        Type = cast<CallBase>(U.getUser())->getFunctionType();

    Function *Typed =
        Function::Create(Type, F.getLinkage(), F.getAddressSpace());
    M.getFunctionList().insert(F.getIterator(), Typed);
    Typed->copyAttributesFrom(&F);
    Typed->setAttributes(AttributeList::get(
        M.getContext(), F.getAttributes().getFnAttrs(), AttributeSet(), {}));
    Typed->removeFnAttr("no-prototype");
    Typed->takeName(&F);
    F.replaceAllUsesWith(Typed);
    F.eraseFromParent();
  }
}

/// Gives \p Wrapper a body that calls \p Callee with its first arguments.
static void forward(Function &Wrapper, Function &Callee) {
  IRBuilder<> B(BasicBlock::Create(Wrapper.getContext(), "", &Wrapper));
  SmallVector<Value *> Arguments(make_pointer_range(Wrapper.args()));
  Arguments.truncate(Callee.arg_size());
  CallInst *Call = B.CreateCall(&Callee, Arguments);
  Call->setCallingConv(Callee.getCallingConv());
  Call->setAttributes(
      Callee.getAttributes().removeFnAttributes(B.getContext()));
  B.CreateRet(Call);
}

void StackVM::wrapMain(Module &M) {
  Function *Main = M.getFunction("main");
  Type *Int = Type::getInt32Ty(M.getContext());
  if (!Main || Main->getFunctionType() != FunctionType::get(Int, false))
    return;
  Main->setName("__original_main");
  if (Main->isDeclaration())
    return;
  auto *Type = FunctionType::get(
      Int, {Int, PointerType::getUnqual(M.getContext())}, false);
  Function *Wrapper = Function::Create(Type, Main->getLinkage(), "main", M);
  Wrapper->setVisibility(Main->getVisibility());
  forward(*Wrapper, *Main);
}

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

void StackVM::pinLibraryABI(Module &M, const StackVMSubtarget &ST) {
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
}
