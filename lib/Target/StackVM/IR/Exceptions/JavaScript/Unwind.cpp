/// \file
/// Lowers exceptions and `setjmp` as JavaScript.h describes, if the options ask
/// for it. They are Emscripten's defaults.
///
/// Expects symbols with their final types. Leaves no landing pad under
/// `-enable-emscripten-cxx-exceptions`, no `setjmp` or `longjmp` under
/// `-enable-emscripten-sjlj`, and nothing but plain calls and branches in their
/// place.
///
///   invoke f()                 invoke_v(f)
///     unwind to pad            if (__THREW__) goto pad
///   pad:                  =>   pad: pass a jump on; __THREW__ = 0
///     landingpad catch T         exception = __cxa_find_matching_catch_3(T)
///                                selector = getTempRet0()
///
/// After a `setjmp`, each call that may jump becomes an `invoke` too. Its pad
/// looks for the `setjmp`, and the landing pads there hand their jumps to it.
/// So a jump runs no cleanup.

#include "IR/Exceptions/Exceptions.h"
#include "IR/Exceptions/JavaScript/JavaScript.h"
#include "IR/Exceptions/Policy.h"
#include "IR/Features.h"
#include "IR/IR.h"
#include "Support/Diagnostics.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::StackVM;
using namespace llvm::StackVM::JavaScript;

/// An import can only call what has an address.
static bool callsFunction(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  return !Call.isInlineAsm() && !(Callee && Callee->isIntrinsic());
}

/// A trip through JavaScript is slow, so only what may throw stays an `invoke`.
static void dropNeedlessInvokes(Function &F) {
  for (BasicBlock &BB : F)
    if (auto *Invoke = dyn_cast<InvokeInst>(BB.getTerminator());
        Invoke && (Invoke->doesNotThrow() || !callsFunction(*Invoke)))
      changeToCall(Invoke);
  EliminateUnreachableBlocks(F);
}

/// Expects that only exceptions get to \p Pad. The runtime knows no filters,
/// and clang's code needs none for the empty one, `throw()`.
static void lowerLandingPad(LandingPadInst &Pad) {
  IRBuilder<> B(&Pad);
  SmallVector<Value *, 4> Types;
  for (auto [I, Clause] : enumerate(Pad.operand_values()))
    if (Pad.isCatch(I))
      Types.push_back(Clause);
  Value *Both = B.CreateInsertValue(PoisonValue::get(Pad.getType()),
                                    buildFindCatch(B, Types), 0);
  bool HasChoice = !all_of(Types, IsaPred<ConstantPointerNull>);
  replaceWith(Pad, B.CreateInsertValue(
                       Both, HasChoice ? buildSelector(B) : B.getInt32(0), 1));
}

static void lowerLandingPads(Function &F, bool HasJumps) {
  for (BasicBlock &BB : F) {
    if (LandingPadInst *Pad = BB.getLandingPadInst()) {
      IRBuilder<> B(Pad);
      buildFilter(B, HasJumps);
      lowerLandingPad(*Pad);
    }
    if (auto *Resume = dyn_cast<ResumeInst>(BB.getTerminator())) {
      IRBuilder<> B(Resume);
      buildResume(B, B.CreateExtractValue(Resume->getValue(), 0));
      Resume->eraseFromParent();
    }
  }
}

static void lowerTypeIds(Module &M) {
  for (Function &F : M)
    if (F.getIntrinsicID() == Intrinsic::eh_typeid_for)
      for (User *U : make_early_inc_range(F.users())) {
        auto &Call = *cast<CallInst>(U);
        replaceWith(Call, IRBuilder<>(&Call).CreatePtrToInt(
                              Call.getArgOperand(0), Call.getType()));
      }
}

/// Sends the jumps that get to \p Pad on to \p JumpPad.
static void divertJumps(LandingPadInst &Pad, BasicBlock *JumpPad) {
  BasicBlock *Test = Pad.getParent(), *Rest = Test->splitBasicBlock(&Pad);
  Test->getTerminator()->eraseFromParent();
  IRBuilder<> B(&Pad);
  clearThrew(B);
  B.SetInsertPoint(Test);
  B.CreateCondBr(isException(B, loadThrew(B)), Rest, JumpPad);
}

/// \p HasExceptions says whether the program links the runtime for those.
static void lowerJumps(Function &F, bool HasExceptions) {
  separateEntry(F);
  IRBuilder<> B(F.getContext());
  BasicBlock *Thrown = startSharedBlock(B, F), *Jumped = startSharedBlock(B, F);
  BasicBlock *JumpPad = startSharedBlock(B, F);
  Value *Threw = loadThrew(B);
  clearThrew(B);
  B.CreateCondBr(isException(B, Threw), Thrown, Jumped);

  B.SetInsertPoint(Jumped);
  Value *Result = loadJumpValue(B);
  SmallVector<BasicBlock *> Exposed = buildResumes(B, Threw, Result);
  buildLongjmp(B, Threw, Result);

  SmallVector<CallInst *> Calls = callsThatMayJump(Exposed);
  B.SetInsertPoint(Thrown);
  // Even C must let an exception through, though it cannot name that runtime.
  // A jump to no buffer leaves `__THREW__` 0, which the next import makes 1.
  if (HasExceptions && !all_of(Calls, std::mem_fn(&CallInst::doesNotThrow)))
    buildResume(B, buildFindCatch(B, {}));
  else
    buildLongjmp(B, ConstantPointerNull::get(B.getPtrTy()), B.getInt32(0));

  for (CallInst *Call : Calls)
    if (callsFunction(*Call))
      changeToInvokeAndSplitBasicBlock(Call, JumpPad);
  for (BasicBlock *BB : Exposed)
    if (LandingPadInst *Pad = BB->getLandingPadInst()) {
      divertJumps(*Pad, JumpPad);
      lowerLandingPad(*Pad);
    }
  // While they are invokes, a call that jumps does not define its result.
  for (Instruction *I : findBypassed(F))
    DemoteRegToStack(*I);
}

/// Leaves \p F with only the pads that JavaScript serves, unless it has none of
/// those and no `setjmp`. Returns whether there is more to do.
static bool preparePads(Function &F, bool Jumps, const JavaScriptPolicy &Wanted,
                        const Policy &Otherwise, bool &HasWarned) {
  // Code that was outlined from a cleanup has a `resume`, and no pad.
  if (Wanted.Catches && F.hasPersonalityFn() &&
      (hasLandingPads(F) || !hasPads(F))) {
    if (!Wanted.catchesIn(F)) {
      bool IsAskedFor = true;
      discardPads(F, IsAskedFor);
    }
    dropNeedlessInvokes(F);
    if (hasOnlyItaniumPads(F))
      return true;
    refuseBody(F, ForeignHandlers);
    return false;
  }
  if (!Jumps || !hasPads(F))
    return Jumps;
  if (!Otherwise.keepsPads(F)) {
    discardPads(F, HasWarned);
    return true;
  }
  refuseBody(F, "its setjmp unwinds through JavaScript, and its handlers do "
                "not; use -sSUPPORT_LONGJMP=wasm, or move setjmp into a "
                "function of its own");
  return false;
}

void StackVM::unwindInJavaScript(Module &M, TargetMachine &TM) {
  JavaScriptPolicy Wanted;
  if ((!Wanted.Catches && !Wanted.Jumps) ||
      Wanted.reportConflicts(M.getContext()))
    return;
  const StackVMSubtarget &ST = StackVMSubtarget::of(M, TM);
  Policy Otherwise(M, ST);
  FunctionSet Jumpers;
  if (Wanted.Jumps) {
    Jumpers = findSetjmpCallers(M);
    redirectLongjmp(M, LongjmpName);
  }
  if (Wanted.Catches)
    lowerTypeIds(M);
  bool NeedsLongjmp = !Jumpers.empty() || M.getNamedValue(LongjmpName);

  bool HasWarned = Otherwise.MayDiscard;
  for (Function &F : M) {
    bool Jumps = Jumpers.contains(&F);
    if (!preparePads(F, Jumps, Wanted, Otherwise, HasWarned))
      continue;
    if (Jumps)
      lowerJumps(F, Wanted.Catches);
    if (Wanted.Catches)
      lowerLandingPads(F, Wanted.Jumps);
    lowerInvokes(F, ST);
  }
  // A pad only passes on a jump that some other object began. So it does not
  // ask for the runtime, which -sSUPPORT_LONGJMP=0 would refuse.
  if (Function *Longjmp = M.getFunction(LongjmpName); Longjmp && !NeedsLongjmp)
    Longjmp->setLinkage(GlobalValue::ExternalWeakLinkage);
  inheritFeatures(M);
}
