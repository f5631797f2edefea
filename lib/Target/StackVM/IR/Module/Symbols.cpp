/// \file
/// Runs the steps of IR lowering: those for the whole module, then each
/// function's.

#include "IR/Exceptions.h"
#include "IR/Legalize/Scalars/Scalars.h"
#include "IR/Features.h"
#include "IR/Module/Module.h"
#include "IR/IR.h"
#include "IR/References.h"
#include "IR/Legalize/Legalize.h"
#include "IR/Threads.h"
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

void StackVM::lowerModule(Module &M, TargetMachine &TM) {
  for_each(M, unwrapAddresses);
  for_each(M.global_objects(), settlePlace);
  addPrototypes(M);
  adaptMain(M);
  wrapMain(M);
  weakenCommonSymbols(M);
  checkIntrinsics(M, StackVMSubtarget::of(M, TM));
  lowerExceptions(M, TM);
  const StackVMSubtarget &ST = StackVMSubtarget::of(M, TM);
  pinLibraryABI(M, ST);
  lowerTransfers(M, ST);
  inheritFeatures(M);
  expandAtomics(M, ST);
  lowerReferences(M, ST);
  lowerThreadLocals(M, ST);
  removeConstraints(M);

  for (Function &F : M) {
    lowerSwiftError(F);
    if (!F.isDeclaration())
      lowerFunction(F, ST, TM);
  }
  if (TM.getOptLevel() != CodeGenOptLevel::None)
    shareHighProducts(M, ST);
  inheritFeatures(M);
}
