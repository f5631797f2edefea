/// \file
/// Reads the flags for exceptions and `setjmp`, and runs the steps in
/// Exceptions/ on the functions that need them.

#include "IR/Exceptions.h"
#include "IR/Exceptions/Steps.h"
#include "Support/Diagnostics.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::StackVM;

using FunctionSet = SmallPtrSet<Function *, 8>;

/// The flags belong to the built-in backend, which has registered them.
static bool flag(StringRef Name, bool Default = false) {
  cl::Option *Option = cl::getRegisteredOptions().lookup(Name);
  return Option ? static_cast<cl::opt<bool> *>(Option)->getValue() : Default;
}

static void refuseJavaScriptForms(Module &M) {
  static constexpr std::pair<StringLiteral, StringLiteral> Replacements[] = {
      {"enable-emscripten-cxx-exceptions",
       "-fwasm-exceptions, or in llc -wasm-enable-eh"},
      {"enable-emscripten-sjlj",
       "-sSUPPORT_LONGJMP=wasm, or in llc -wasm-enable-sjlj"}};
  for (auto [Name, Replacement] : Replacements)
    if (flag(Name))
      M.getContext().emitError(
          "-" + Name +
          " unwinds through JavaScript, which StackVM does not support; use "
          "WebAssembly's own exceptions with " +
          Replacement);
}

static bool hasPads(const Function &F) {
  return F.hasPersonalityFn() && any_of(F, std::mem_fn(&BasicBlock::isEHPad));
}

static bool usesFunclets(const Function &F) {
  return classifyEHPersonality(F.getPersonalityFn()) ==
             EHPersonality::Wasm_CXX &&
         none_of(F, std::mem_fn(&BasicBlock::isLandingPad));
}

/// Clang writes landing pads for destructors and `noexcept` even where nobody
/// has asked for exceptions, so those do not count.
static bool isHandler(const BasicBlock &BB) {
  const LandingPadInst *Pad = BB.getLandingPadInst();
  if (!Pad)
    return BB.isEHPad();
  return Pad->getNumClauses() && Pad->isCatch(0) &&
         !isa<UnreachableInst>(BB.getTerminator());
}

static void discardPads(Function &F, bool &HasWarned) {
  if (!HasWarned && any_of(F, isHandler)) {
    HasWarned = true;
    reportWarning(F, "exception handlers are discarded, here and in the rest "
                     "of the module; to keep them, compile with "
                     "-fwasm-exceptions, and give llc or the linker "
                     "-exception-model=wasm -wasm-enable-eh");
  }
  for (BasicBlock &BB : F)
    if (auto *Invoke = dyn_cast<InvokeInst>(BB.getTerminator()))
      changeToCall(Invoke);
  EliminateUnreachableBlocks(F);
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
    Call.setCalledFunction(M.getOrInsertFunction(
        MarkerNames[to_underlying(Marker::Throw)], Throw->getFunctionType()));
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
      reportError(F, Stray->getName() + " must be inside a catch");
      discardCode(F);
    }
  }
}

void StackVM::lowerExceptions(Module &M, const StackVMSubtarget &,
                              TargetMachine &TM) {
  refuseJavaScriptForms(M);
  bool WantsJumps = flag("wasm-enable-sjlj");
  // `setjmp` needs the model too, and does not ask for C++ handlers by that.
  bool WantsHandlers =
      flag("wasm-enable-eh") ||
      (TM.Options.ExceptionModel == ExceptionHandling::Wasm && !WantsJumps);
  EHEncoding Encoding = flag("wasm-use-legacy-eh", /*Default=*/true)
                            ? EHEncoding::Legacy
                            : EHEncoding::TryTable;

  FunctionSet Throwers = markThrows(M), Jumpers;
  Function *Setjmp = M.getFunction("setjmp");
  if (WantsJumps && Setjmp && Setjmp->isDeclaration())
    Jumpers = findCallers(*Setjmp);
  if (Function *Longjmp = M.getFunction("longjmp");
      WantsJumps && Longjmp && Longjmp->isDeclaration())
    redirectLongjmp(*Longjmp);

  bool HasWarned = false;
  for (Function &F : M) {
    bool HasPads = hasPads(F), Jumps = Jumpers.contains(&F);
    if (HasPads && !(WantsHandlers && usesFunclets(F))) {
      discardPads(F, HasWarned);
      HasPads = false;
    }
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
}
