/// \file
/// Runs the steps of IR lowering: those for the whole module, then each
/// function's.

#include "IR/Exceptions.h"
#include "IR/Expansions.h"
#include "IR/Features.h"
#include "IR/Passes.h"
#include "IR/References.h"
#include "IR/Steps.h"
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

void StackVM::lowerModule(Module &M, TargetMachine &TM) {
  for_each(M, unwrapAddresses);
  addPrototypes(M);
  wrapMain(M);
  unifyFeatures(M, TM);
  const StackVMSubtarget &ST = StackVMSubtarget::of(M, TM);
  checkIntrinsics(M, ST);
  expandAtomics(M, ST);
  if (pinLibraryABI(M, ST))
    unifyFeatures(M, TM);
  lowerExceptions(M, ST, TM);
  lowerThreadLocals(M, ST);
  lowerReferences(M, ST);
  removeConstraints(M);
  // The object format has no common symbols.
  for (GlobalVariable &Variable : M.globals())
    if (Variable.hasCommonLinkage())
      Variable.setLinkage(GlobalValue::WeakAnyLinkage);
  for (Function &F : M) {
    lowerSwiftError(F);
    if (!F.isDeclaration())
      lowerFunction(F, ST, TM);
  }
  if (TM.getOptLevel() != CodeGenOptLevel::None)
    shareHighProducts(M, ST);
}
