/// \file
/// Gives each symbol one type, and a linkage and a place that the object format
/// has. C is looser about all three.
///
/// Expects any admitted module. Leaves no declaration without a prototype and
/// no common symbol, and a `main` that the C library can call.

#include "IR/Features.h"
#include "IR/IR.h"
#include "IR/Module/Module.h"
#include "Markers/Markers.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::StackVM;

/// The IRTranslator lacks these two ways to write a function's address. With no
/// jump tables or stubs, they mean the function itself.
static void unwrapAddresses(Function &F) {
  for (User *U : make_early_inc_range(F.users()))
    if (isa<DSOLocalEquivalent, NoCFIValue>(U))
      U->replaceAllUsesWith(&F);
}

/// The object format keeps code and debug information apart from data, so a
/// variable cannot join them. It has no notion of a DLL either.
static void settlePlace(GlobalObject &Object) {
  Object.setDLLStorageClass(GlobalValue::DefaultStorageClass);
  if (StringRef Section = Object.getSection();
      isa<GlobalVariable>(Object) &&
      (Section.starts_with(".text") || Section.starts_with(".debug_")))
    Object.setSection((".data" + Section).str());
}

/// Gives a function declared without a prototype the type of its calls.
static void addPrototypes(Module &M) {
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

void StackVM::forward(Function &Wrapper, Function &Callee) {
  IRBuilder<> B(BasicBlock::Create(Wrapper.getContext(), "", &Wrapper));
  SmallVector<Value *> Arguments(make_pointer_range(Wrapper.args()));
  Arguments.truncate(Callee.arg_size());
  CallInst *Call = B.CreateCall(&Callee, Arguments);
  Call->setCallingConv(Callee.getCallingConv());
  Call->setAttributes(
      Callee.getAttributes().removeFnAttributes(B.getContext()));
  B.CreateRet(Call);
}

/// In the ABI the symbol `main` takes two arguments. One that takes none
/// becomes `__original_main`, behind a wrapper that does.
static void wrapMain(Module &M) {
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

void StackVM::lowerSymbols(Module &M, TargetMachine &) {
  for_each(M, unwrapAddresses);
  for_each(M.global_objects(), settlePlace);
  addPrototypes(M);
  adaptMain(M);
  wrapMain(M);
  weakenCommonSymbols(M);
  for_each(M, renameSwiftError<Function>);
  inheritFeatures(M);
}
