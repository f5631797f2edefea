/// \file
/// Rewrites two kinds of pad as a `catchswitch` for the C++ tag, so that
/// Funclets.cpp has only one kind of handler to lower.

#include "IR/Exceptions/Exceptions.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Starts a handler for \p Types where \p Pad is, and leaves \p B inside it.
static CatchPadInst *openHandler(IRBuilderBase &B, Instruction &Pad,
                                 Value *Parent, ArrayRef<Value *> Types) {
  BasicBlock *Dispatch = Pad.getParent();
  BasicBlock *Handler = Dispatch->splitBasicBlock(&Pad);
  Dispatch->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Dispatch);
  B.SetCurrentDebugLocation(Pad.getDebugLoc());
  CatchSwitchInst *Switch = B.CreateCatchSwitch(Parent, nullptr, 1);
  Switch->addHandler(Handler);
  B.SetInsertPoint(&Pad);
  return B.CreateCatchPad(Switch, Types);
}

/// Defines `void (ptr exception)`. As on other machines, the exception counts
/// as caught when the terminate handler runs, which can then ask for it.
static Function *terminateWithException(Function &Terminate) {
  constexpr StringLiteral Name = "stackvm.terminate";
  Module &M = *Terminate.getParent();
  if (Function *Known = M.getFunction(Name))
    return Known;
  IRBuilder<> B(M.getContext());
  Function *F =
      Function::Create(FunctionType::get(B.getVoidTy(), B.getPtrTy(), false),
                       Function::LinkOnceODRLinkage, Name, M);
  F->setVisibility(GlobalValue::HiddenVisibility);
  F->setComdat(M.getOrInsertComdat(Name));
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", F));
  B.CreateCall(
      M.getOrInsertFunction(BeginCatchName, B.getPtrTy(), B.getPtrTy()),
      F->getArg(0));
  B.CreateCall(&Terminate);
  B.CreateUnreachable();
  return F;
}

static bool callsTerminate(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->arg_empty() && Call->getCalledFunction() &&
         Call->getCalledFunction()->getName() == TerminateName;
}

/// Inlining leaves a copy of this pad for each `noexcept` function. With
/// funclets gone, nothing ties one to its place, so they can all be one.
static void shareTerminatePads(Function &F) {
  BasicBlock *Shared = nullptr;
  for (BasicBlock &BB : make_early_inc_range(F)) {
    auto *Cleanup = dyn_cast<CleanupPadInst>(&BB.front());
    if (!Cleanup || !callsTerminate(*Cleanup->getNextNode()) ||
        !isa<UnreachableInst>(Cleanup->getNextNode()->getNextNode()))
      continue;
    if (!Shared) {
      Shared = &BB;
      continue;
    }
    BB.replaceAllUsesWith(Shared);
    BB.eraseFromParent();
  }
}

void StackVM::catchAtDeadEnds(Function &F) {
  shareTerminatePads(F);
  IRBuilder<> B(F.getContext());
  for (BasicBlock *BB : to_vector(make_pointer_range(F))) {
    auto *Cleanup = dyn_cast<CleanupPadInst>(BB->getFirstNonPHIIt());
    if (!Cleanup || any_of(Cleanup->users(), IsaPred<CleanupReturnInst>))
      continue;
    CatchPadInst *Catch = openHandler(B, *Cleanup, Cleanup->getParentPad(),
                                      Constant::getNullValue(B.getPtrTy()));
    Cleanup->replaceAllUsesWith(Catch);
    Cleanup->eraseFromParent();
    for (User *U : to_vector(Catch->users())) {
      auto *Call = dyn_cast<CallInst>(U);
      if (!Call || !callsTerminate(*Call))
        continue;
      Function *Callee = Call->getCalledFunction();
      B.SetInsertPoint(Call);
      B.CreateCall(terminateWithException(*Callee),
                   B.CreateIntrinsic(Intrinsic::wasm_get_exception, {Catch}));
      Call->eraseFromParent();
    }
  }
}

/// The filters of exception specifications are ignored, as clang ignores them
/// in funclets, but for the empty one, which lets nothing through.
static void convert(IRBuilderBase &B, LandingPadInst &Pad) {
  SmallVector<Value *, 4> Types;
  bool StopsAll = false;
  for (auto [I, Clause] : enumerate(Pad.operand_values()))
    if (Pad.isCatch(I))
      Types.push_back(Clause);
    else
      StopsAll |= Clause->getType()->getArrayNumElements() == 0;
  CatchPadInst *Catch =
      openHandler(B, Pad, ConstantTokenNone::get(B.getContext()), Types);
  Value *Payload = B.CreateIntrinsic(Intrinsic::wasm_get_exception, {Catch});
  Value *Selector = B.CreateIntrinsic(Intrinsic::wasm_get_ehselector, {Catch});
  if (StopsAll)
    Selector =
        B.CreateSelect(B.CreateIsNull(Selector), B.getInt32(~0U), Selector);
  Pad.replaceAllUsesWith(B.CreateInsertValue(
      B.CreateInsertValue(PoisonValue::get(Pad.getType()), Payload, 0),
      Selector, 1));
  Pad.eraseFromParent();
}

bool StackVM::hasOnlyItaniumPads(const Function &F) {
  LLVMContext &C = F.getContext();
  Type *Pair = StructType::get(PointerType::getUnqual(C), Type::getInt32Ty(C));
  return all_of(F, [&](const BasicBlock &BB) {
    if (const auto *Resume = dyn_cast<ResumeInst>(BB.getTerminator());
        Resume && Resume->getValue()->getType() != Pair)
      return false;
    return !BB.isEHPad() ||
           (BB.isLandingPad() && BB.getLandingPadInst()->getType() == Pair);
  });
}

void StackVM::catchAtLandingPads(Function &F) {
  IRBuilder<> B(F.getContext());
  for (BasicBlock *BB : to_vector(make_pointer_range(F))) {
    if (auto *Resume = dyn_cast<ResumeInst>(BB->getTerminator())) {
      B.SetInsertPoint(Resume);
      buildThrow(B, Tag::Cpp, B.CreateExtractValue(Resume->getValue(), 0));
      B.CreateUnreachable();
      Resume->eraseFromParent();
    }
    if (LandingPadInst *Pad = BB->getLandingPadInst())
      convert(B, *Pad);
  }
}
