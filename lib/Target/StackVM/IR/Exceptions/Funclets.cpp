/// \file
/// Turns funclets into pads, and each `invoke` into a call with unwind edges.
///
/// A `catchswitch` becomes a pad for one tag, and a `cleanuppad` one for all.
/// An exception with another tag passes a `catchswitch` without running any of
/// its code, so a call also gets an edge straight to the next cleanup.

#include "IR/Exceptions/Exceptions.h"
#include "Support/Diagnostics.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

class FuncletLowering {
public:
  FuncletLowering(Function &F, EHEncoding Encoding)
      : F(F), Encoding(Encoding), B(F.getContext()) {}

  void run();

private:
  CatchSwitchInst *lastSwitchFrom(BasicBlock &Pad);
  void shield(ArrayRef<CatchSwitchInst *> Shielded);
  void shieldSwitches();
  void openCatch(CatchSwitchInst &Switch);
  void openCleanup(CleanupPadInst &Cleanup);
  CallInst *buildCall(CallBase &Old);
  void endWithUnwind(CallInst &Call, BasicBlock *Pad, BasicBlock *Next);
  void lowerCalls();
  void erasePads();

  Function &F;
  EHEncoding Encoding;
  IRBuilder<> B;
  SmallVector<CatchSwitchInst *> Switches;
  DenseMap<CatchSwitchInst *, CatchSwitchInst *> LastSwitches;
  /// By `catchpad` or `cleanuppad`: the marker that catches for it.
  MapVector<Value *, CallInst *> Catches;
};

} // namespace

static CatchSwitchInst *switchOf(BasicBlock *BB) {
  return BB ? dyn_cast<CatchSwitchInst>(BB->getTerminator()) : nullptr;
}

static Tag tagCaughtBy(CatchSwitchInst &Switch) {
  for (Instruction &I : **Switch.handler_begin())
    if (auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call && Call->getIntrinsicID() == Intrinsic::wasm_catch)
      return tagOf(*Call);
  return Tag::Cpp;
}

/// The last of the `catchswitch`es that follow each other from \p Pad on, which
/// unwinds to a cleanup or to the caller. Null if \p Pad is a cleanup.
CatchSwitchInst *FuncletLowering::lastSwitchFrom(BasicBlock &Pad) {
  SmallVector<CatchSwitchInst *, 4> Path;
  CatchSwitchInst *Last = nullptr;
  for (auto *At = switchOf(&Pad); At; At = switchOf(At->getUnwindDest())) {
    Last = LastSwitches.lookup_or(At, At);
    if (Last != At)
      break;
    Path.push_back(At);
  }
  for (CatchSwitchInst *Switch : Path)
    LastSwitches[Switch] = Last;
  return Last;
}

/// Puts an empty cleanup, which takes the phis, before each of \p Shielded.
void FuncletLowering::shield(ArrayRef<CatchSwitchInst *> Shielded) {
  for (CatchSwitchInst *Switch : Shielded) {
    BasicBlock *Phis = Switch->getParent();
    BasicBlock *Rest = Phis->splitBasicBlock(Switch);
    Phis->getTerminator()->eraseFromParent();
    B.SetInsertPoint(Phis);
    B.CreateCleanupRet(B.CreateCleanupPad(Switch->getParentPad()), Rest);
  }
  LastSwitches.clear();
}

/// Sees that an exception which passes one `catchswitch` can go straight to the
/// next cleanup. Those between must catch the same tag, and none on the way may
/// have phis, which would stay undefined.
void FuncletLowering::shieldSwitches() {
  SmallSetVector<CatchSwitchInst *, 4> OfAnotherTag;
  for (CatchSwitchInst *Switch : Switches)
    if (CatchSwitchInst *Outer = switchOf(Switch->getUnwindDest());
        Outer && tagCaughtBy(*Outer) != tagCaughtBy(*Switch))
      OfAnotherTag.insert(Outer);
  shield(OfAnotherTag.getArrayRef());
  shield(filter_to_vector(Switches, [&](CatchSwitchInst *Switch) {
    return Switch->getPrevNode() &&
           lastSwitchFrom(*Switch->getParent())->hasUnwindDest();
  }));
}

void FuncletLowering::openCatch(CatchSwitchInst &Switch) {
  if (Switch.getNumHandlers() != 1)
    reportError(F, "a catchswitch for WebAssembly has one handler; list all "
                   "the types in one catchpad");
  B.SetInsertPoint(&Switch);
  CallInst *Catch = buildCatch(B, tagCaughtBy(Switch), Encoding);
  for (BasicBlock *Handler : Switch.handlers()) {
    FoldSingleEntryPHINodes(Handler);
    Catches[&Handler->front()] = Catch;
  }
}

void FuncletLowering::openCleanup(CleanupPadInst &Cleanup) {
  Cleanup.getParent()->splitBasicBlock(&Cleanup);
  B.SetInsertPoint(
      Cleanup.getParent()->getSinglePredecessor()->getTerminator());
  Catches[&Cleanup] = buildCatchAll(B, Encoding);
}

/// Builds a plain call, in no funclet, to take the place of \p Old.
CallInst *FuncletLowering::buildCall(CallBase &Old) {
  B.SetInsertPoint(&Old);
  if (Old.getIntrinsicID() == Intrinsic::wasm_rethrow)
    if (auto Funclet = Old.getOperandBundle(LLVMContext::OB_funclet))
      return buildRethrow(B, *Catches.lookup(Funclet->Inputs.front()));

  SmallVector<OperandBundleDef, 1> Bundles;
  Old.getOperandBundlesAsDefs(Bundles);
  erase_if(Bundles, [](const OperandBundleDef &Bundle) {
    return Bundle.getTag() == "funclet";
  });
  CallInst *Call = B.CreateCall(Old.getFunctionType(), Old.getCalledOperand(),
                                to_vector_of<Value *>(Old.args()), Bundles);
  Call->setCallingConv(Old.getCallingConv());
  Call->setAttributes(Old.getAttributes());
  Call->copyMetadata(Old);
  Call->setMetadata(LLVMContext::MD_prof, nullptr);
  Old.replaceAllUsesWith(Call);
  return Call;
}

/// The block's edges to \p Pad and \p Next, either of which may be null, are
/// those of the terminator that \p Call stands before. That is replaced.
void FuncletLowering::endWithUnwind(CallInst &Call, BasicBlock *Pad,
                                    BasicBlock *Next) {
  // Earlier calls do not share the pad.
  if (Pad)
    for (Instruction *I = Call.getPrevNode(); I; I = I->getPrevNode())
      if (auto *Earlier = dyn_cast<CallInst>(I);
          Earlier && mayUnwind(*Earlier)) {
        I->getParent()->splitBasicBlock(I->getNextNode());
        break;
      }

  BasicBlock *From = Call.getParent();
  B.SetInsertPoint(From->getTerminator());
  if (!Pad) {
    B.CreateUnreachable();
    From->getTerminator()->eraseFromParent();
    return;
  }
  // An `unreachable` is shorter than a branch to one.
  if (!Next || markerOf(Call) || isa<UnreachableInst>(Next->front())) {
    if (Next)
      Next->removePredecessor(From, /*KeepOneInputPHIs=*/true);
    Next = BasicBlock::Create(F.getContext(), "", &F);
    IRBuilder<>(Next).CreateUnreachable();
  }
  buildUnwindBranch(B, *Pad, *Next);
  From->getTerminator()->eraseFromParent();

  if (CatchSwitchInst *Last = lastSwitchFrom(*Pad);
      Last && Last->hasUnwindDest()) {
    addUnwindEdge(Call, *Last->getUnwindDest());
    for (PHINode &Phi : Last->getUnwindDest()->phis())
      Phi.addIncoming(Phi.getIncomingValueForBlock(Last->getParent()), From);
  }
}

void FuncletLowering::lowerCalls() {
  for (auto [Pad, Catch] : Catches)
    for (User *U : to_vector(Pad->users()))
      if (auto *Call = dyn_cast<CallInst>(U)) {
        buildCall(*Call);
        Call->eraseFromParent();
      }

  for (BasicBlock *BB : to_vector(make_pointer_range(F))) {
    Instruction *Last = BB->getTerminator();
    B.SetInsertPoint(Last);
    if (auto *Invoke = dyn_cast<InvokeInst>(Last)) {
      endWithUnwind(*buildCall(*Invoke), Invoke->getUnwindDest(),
                    Invoke->getNormalDest());
    } else if (auto *Cleaned = dyn_cast<CleanupReturnInst>(Last)) {
      endWithUnwind(*buildRethrow(B, *Catches.lookup(Cleaned->getCleanupPad())),
                    Cleaned->getUnwindDest(), nullptr);
    } else if (auto *Handled = dyn_cast<CatchReturnInst>(Last)) {
      B.CreateBr(Handled->getSuccessor());
      Handled->eraseFromParent();
    }
  }
}

void FuncletLowering::erasePads() {
  auto Erase = [](Instruction &Token) {
    Token.replaceAllUsesWith(ConstantTokenNone::get(Token.getContext()));
    Token.eraseFromParent();
  };
  for (auto [Pad, Catch] : Catches)
    Erase(*cast<Instruction>(Pad));
  for (CatchSwitchInst *Switch : Switches) {
    if (BasicBlock *Outer = Switch->getUnwindDest())
      Outer->removePredecessor(Switch->getParent(), /*KeepOneInputPHIs=*/true);
    IRBuilder<>(Switch).CreateBr(*Switch->handler_begin());
    Erase(*Switch);
  }
}

void FuncletLowering::run() {
  for (BasicBlock &BB : F) {
    if (CatchSwitchInst *Switch = switchOf(&BB))
      Switches.push_back(Switch);
    else if (auto *Invoke = dyn_cast<InvokeInst>(BB.getTerminator());
             Invoke && !mayUnwind(*Invoke))
      changeToCall(Invoke);
  }
  shieldSwitches();

  SmallVector<CatchPadInst *> CatchPads;
  SmallVector<CallInst *> Payloads;
  for (CatchSwitchInst *Switch : Switches)
    openCatch(*Switch);
  for (auto [Pad, Catch] : Catches) {
    CatchPads.push_back(cast<CatchPadInst>(Pad));
    Payloads.push_back(Catch);
  }
  if (!CatchPads.empty())
    selectHandlers(CatchPads, Payloads);
  for (BasicBlock *BB : to_vector(make_pointer_range(F)))
    if (auto *Cleanup = dyn_cast<CleanupPadInst>(BB->getFirstNonPHIIt()))
      openCleanup(*Cleanup);

  lowerCalls();
  erasePads();
  EliminateUnreachableBlocks(F, nullptr, /*KeepOneInputPHIs=*/true);
}

void StackVM::lowerFunclets(Function &F, EHEncoding Encoding) {
  FuncletLowering(F, Encoding).run();
}
