/// \file
/// Decides which handlers and jumps a module keeps, and runs the steps of this
/// folder on the functions that have them.
///
/// Expects funclets, landing pads and calls of `setjmp`. Leaves no `invoke` and
/// no pad, only the markers that Exceptions.h shows, and adds the
/// exception-handling feature if the module now needs it.

#include "IR/Exceptions/Exceptions.h"
#include "IR/Features.h"
#include "IR/IR.h"
#include "Support/Diagnostics.h"
#include "Support/StockOptions.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::StackVM;

using FunctionSet = SmallPtrSet<Function *, 8>;

static void refuseJavaScriptForms(Module &M) {
  static constexpr std::pair<StringLiteral, StringLiteral> Replacements[] = {
      {"enable-emscripten-cxx-exceptions",
       "-fwasm-exceptions, or in llc -wasm-enable-eh"},
      {"enable-emscripten-sjlj",
       "-sSUPPORT_LONGJMP=wasm, or in llc -wasm-enable-sjlj"}};
  // emcc gives the second to every compile.
  bool Jumps = M.getFunction("setjmp") || M.getFunction("longjmp");
  for (auto [Name, Replacement] : Replacements)
    if (stockOption(Name) == true && (Jumps || !Name.ends_with("sjlj")))
      M.getContext().emitError(
          "-" + Name +
          " unwinds through JavaScript, which StackVM does not support; use "
          "WebAssembly's own exceptions with " +
          Replacement);
}

static bool hasPads(const Function &F) {
  return F.hasPersonalityFn() && any_of(F, std::mem_fn(&BasicBlock::isEHPad));
}

static bool isLandingPad(const BasicBlock &BB) { return BB.isLandingPad(); }

/// Whether the pads of \p F are in a form that the steps can lower.
static bool canKeepPads(const Function &F) {
  if (none_of(F, isLandingPad))
    return classifyEHPersonality(F.getPersonalityFn()) ==
           EHPersonality::Wasm_CXX;
  return all_of(F, [](const BasicBlock &BB) {
    return !BB.isEHPad() ||
           (BB.isLandingPad() && hasItaniumType(*BB.getLandingPadInst()));
  });
}

/// Clang writes landing pads for destructors and `noexcept` even where nobody
/// has asked for exceptions, so those do not count.
static bool isHandler(const BasicBlock &BB) {
  const LandingPadInst *Pad = BB.getLandingPadInst();
  if (!Pad)
    return BB.isEHPad();
  bool Terminates = any_of(BB, [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return Call &&
           Call->getCalledOperand()->getName() == "__clang_call_terminate";
  });
  return Pad->getNumClauses() && Pad->isCatch(0) && !Terminates;
}

namespace {

/// Which of a module's pads and jumps become exception instructions.
struct Policy {
  Policy(const Module &M, const StackVMSubtarget &ST);

  bool KeepsFunclets, KeepsLandingPads, LowersJumps;
  /// Whether the user has asked that handlers go.
  bool MayDiscard;
};

} // namespace

Policy::Policy(const Module &M, const StackVMSubtarget &ST) {
  // Only -fwasm-exceptions makes funclets, so they speak for themselves.
  KeepsFunclets = stockOption("wasm-enable-eh").value_or(true);
  MayDiscard = !KeepsFunclets;
  LowersJumps =
      stockOption("wasm-enable-sjlj").value_or(ST.hasExceptionHandling());
  // Landing pads are what clang writes if nobody has chosen. WASI's runtime can
  // throw, so its handlers count unless the CPU was chosen to exclude them.
  auto HasHandler = [](const Function &F) {
    return F.hasPersonalityFn() && any_of(F, isHandler);
  };
  KeepsLandingPads =
      KeepsFunclets && (ST.hasExceptionHandling() ||
                        (M.getTargetTriple().isOSWASI() &&
                         ST.hasReferenceTypes() && any_of(M, HasHandler)));
}

static void discardPads(Function &F, bool &HasWarned) {
  if (!HasWarned && any_of(F, isHandler)) {
    HasWarned = true;
    reportWarning(F, "exception handlers are discarded, here and in the rest "
                     "of the module; to keep them, compile with "
                     "-fwasm-exceptions");
  }
  for (BasicBlock &BB : F)
    if (auto *Invoke = dyn_cast<InvokeInst>(BB.getTerminator()))
      changeToCall(Invoke);
  EliminateUnreachableBlocks(F);
}

/// Leaves \p F with only the pads that lowerFunclets() takes, and returns
/// whether it has any.
static bool preparePads(Function &F, const Policy &Wanted, bool &HasWarned) {
  if (!hasPads(F))
    return false;
  bool HasLandingPads = any_of(F, isLandingPad);
  if (!(HasLandingPads ? Wanted.KeepsLandingPads : Wanted.KeepsFunclets)) {
    discardPads(F, HasWarned);
    return false;
  }
  if (!canKeepPads(F)) {
    refuseBody(F, "its handlers are written for another machine; compile with "
                  "-fwasm-exceptions, or drop them with -wasm-enable-eh=false");
    return false;
  }
  if (HasLandingPads)
    catchAtLandingPads(F);
  else
    catchAtDeadEnds(F);
  return true;
}

/// The functions that call \p Setjmp, none of them with an `invoke` any more.
static FunctionSet findCallers(Function &Setjmp) {
  FunctionSet Callers;
  for (Use *U : to_vector(make_pointer_range(Setjmp.uses()))) {
    auto *Call = dyn_cast<CallBase>(U->getUser());
    if (!Call || !Call->isCallee(U) || Call->arg_size() != 1 ||
        !Call->getArgOperand(0)->getType()->isPointerTy() ||
        !Call->getType()->isIntegerTy(32)) {
      Setjmp.getContext().emitError(
          "setjmp has no address, and takes one jmp_buf; call it directly, as "
          "<setjmp.h> declares it");
      return {};
    }
    Callers.insert(Call->getFunction());
    if (auto *Invoke = dyn_cast<InvokeInst>(Call))
      changeToCall(Invoke);
  }
  return Callers;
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
  refuseJavaScriptForms(M);
  const StackVMSubtarget &ST = StackVMSubtarget::of(M, TM);
  Policy Wanted(M, ST);
  EHEncoding Encoding = stockOption("wasm-use-legacy-eh").value_or(true)
                            ? EHEncoding::Legacy
                            : EHEncoding::TryTable;

  FunctionSet Throwers = markThrows(M), Jumpers;
  Function *Setjmp = M.getFunction("setjmp");
  if (Setjmp && Setjmp->isDeclaration() && !Setjmp->use_empty()) {
    if (Wanted.LowersJumps)
      Jumpers = findCallers(*Setjmp);
    else if (!stockOption("wasm-enable-sjlj"))
      reportWarning(*Setjmp,
                    "without the exception-handling feature this stays "
                    "a plain call, which no longjmp can return from; "
                    "add -mattr=+exception-handling");
  }
  if (Function *Longjmp = M.getFunction("longjmp");
      Wanted.LowersJumps && Longjmp && Longjmp->isDeclaration())
    redirectLongjmp(*Longjmp);

  bool HasWarned = Wanted.MayDiscard, HasCatches = false;
  for (Function &F : M) {
    bool HasPads = preparePads(F, Wanted, HasWarned);
    bool Jumps = Jumpers.contains(&F);
    HasCatches |= HasPads || Jumps;
    if (HasPads || Jumps)
      separateEntry(F);
    if (HasPads)
      lowerFunclets(F, Encoding);
    if (HasPads || Throwers.contains(&F))
      cutAfterThrows(F);
    if (Jumps)
      lowerSetjmps(F, *Setjmp, Encoding);
    if (HasPads || Jumps)
      restoreStackInPads(F);
  }
  refuseStrayIntrinsics(M);
  inheritFeatures(M);
  if (HasCatches && !ST.hasExceptionHandling())
    setFeatures(
        M, FeatureBitset(ST.getFeatureBits()).set(FeatureExceptionHandling),
        TM);
}
