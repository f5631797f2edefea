/// \file
/// Runs the steps of this folder on the functions whose handlers and jumps
/// become exception instructions.
///
/// Expects funclets, landing pads and calls of `setjmp`. Leaves no `invoke` and
/// no pad, only the markers that Exceptions.h shows, and adds the
/// exception-handling feature if the module now needs it.

#include "IR/Exceptions/Exceptions.h"
#include "IR/Exceptions/Policy.h"
#include "IR/Features.h"
#include "IR/IR.h"
#include "Support/Diagnostics.h"
#include "Support/StockOptions.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Whether the pads of \p F are in a form that the steps can lower.
static bool canKeepPads(const Function &F) {
  return hasLandingPads(F) ? hasOnlyItaniumPads(F)
                           : classifyEHPersonality(F.getPersonalityFn()) ==
                                 EHPersonality::Wasm_CXX;
}

/// Leaves \p F with only the pads that lowerFunclets() takes, and returns
/// whether it has any.
static bool preparePads(Function &F, const Policy &Wanted, bool &HasWarned) {
  if (!hasPads(F))
    return false;
  if (!Wanted.keepsPads(F)) {
    discardPads(F, HasWarned);
    return false;
  }
  if (!canKeepPads(F)) {
    refuseBody(F, ForeignHandlers);
    return false;
  }
  if (hasLandingPads(F))
    catchAtLandingPads(F);
  else
    catchAtDeadEnds(F);
  return true;
}

/// Replaces `llvm.wasm.throw` with its marker, and returns its callers.
static FunctionSet markThrows(Module &M) {
  FunctionSet Callers;
  Function *Throw =
      Intrinsic::getDeclarationIfExists(&M, Intrinsic::wasm_throw);
  if (!Throw)
    return Callers;
  for (User *U : make_early_inc_range(Throw->users())) {
    auto &Call = *cast<CallBase>(U);
    Call.setArgOperand(0,
                       IRBuilder<>(&Call).getInt32(to_underlying(tagOf(Call))));
    Call.setAttributes({});
    Call.setCalledFunction(
        M.getOrInsertFunction(nameOf(Marker::Throw), Throw->getFunctionType()));
    Callers.insert(Call.getFunction());
  }
  return Callers;
}

/// Erases the code after throws, which end their blocks in MIR.
static void cutAfterThrows(Function &F) {
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        markerOf(I) && mayUnwind(*Call) && !innermostPadOf(*Call) &&
        !isa<UnreachableInst>(I.getNextNode()))
      changeToUnreachable(I.getNextNode());
}

/// Reports the intrinsics that were not in a `catchpad`'s code.
static void refuseStrayIntrinsics(Module &M) {
  for (Intrinsic::ID ID :
       {Intrinsic::wasm_rethrow, Intrinsic::wasm_catch, Intrinsic::wasm_lsda,
        Intrinsic::wasm_get_exception, Intrinsic::wasm_get_ehselector,
        Intrinsic::wasm_landingpad_index}) {
    Function *Stray = Intrinsic::getDeclarationIfExists(&M, ID);
    while (Stray && !Stray->use_empty()) {
      Function &F = *cast<Instruction>(Stray->user_back())->getFunction();
      refuseBody(F, Stray->getName() + " must be inside a catch");
    }
  }
}

void StackVM::lowerExceptions(Module &M, TargetMachine &TM) {
  const StackVMSubtarget &ST = StackVMSubtarget::of(M, TM);
  Policy Wanted(M, ST);
  EHEncoding Encoding = stockOption("wasm-use-legacy-eh").value_or(true)
                            ? EHEncoding::Legacy
                            : EHEncoding::TryTable;

  FunctionSet Throwers = markThrows(M), Jumpers;
  if (Wanted.LowersJumps) {
    Jumpers = findSetjmpCallers(M);
    redirectLongjmp(M, WasmLongjmpName);
  } else if (Function *Setjmp = M.getFunction("setjmp");
             Setjmp && Setjmp->isDeclaration() && !Setjmp->use_empty() &&
             !stockOption("wasm-enable-sjlj")) {
    reportWarning(*Setjmp, "without the exception-handling feature this stays "
                           "a plain call, which no longjmp can return from; "
                           "add -mattr=+exception-handling");
  }

  bool HasWarned = Wanted.MayDiscard, NeedsFeature = !Throwers.empty();
  for (Function &F : M) {
    bool HasPads = preparePads(F, Wanted, HasWarned);
    bool Jumps = Jumpers.contains(&F);
    NeedsFeature |= HasPads || Jumps;
    if (HasPads || Jumps)
      separateEntry(F);
    if (HasPads)
      lowerFunclets(F, Encoding);
    if (HasPads || Throwers.contains(&F))
      cutAfterThrows(F);
    if (Jumps)
      lowerSetjmps(F, Encoding);
    if (HasPads || Jumps)
      restoreStackInPads(F);
  }
  refuseStrayIntrinsics(M);
  inheritFeatures(M);
  if (NeedsFeature && !ST.hasExceptionHandling())
    setFeatures(
        M, FeatureBitset(ST.getFeatureBits()).set(FeatureExceptionHandling),
        TM);
}
