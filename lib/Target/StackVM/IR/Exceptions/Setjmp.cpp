/// \file
/// Turns `setjmp` into a handler for the exception that `longjmp` throws.
///
///   r = setjmp(env)        __wasm_setjmp(env, 1, &invocation); r = 0
///   f()               =>   resume: try { f() } catch longjmp (env, value) {
///                            if (__wasm_setjmp_test(env, &invocation) == 1)
///                              { r = value; goto resume; }
///                            __wasm_longjmp(env, value)
///                          }
///
/// This handler comes before the function's own cleanups: an object that was
/// alive at the `setjmp` still is after the jump.

#include "IR/Exceptions/Exceptions.h"
#include "Machine/ValueTypes.h"
#include "Support/Diagnostics.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::StackVM;

static FunctionCallee runtimeLongjmp(Module &M) {
  IRBuilder<> B(M.getContext());
  return M.getOrInsertFunction("__wasm_longjmp", B.getVoidTy(), B.getPtrTy(),
                               B.getInt32Ty());
}

void StackVM::redirectLongjmp(Function &Longjmp) {
  Longjmp.replaceAllUsesWith(runtimeLongjmp(*Longjmp.getParent()).getCallee());
  Longjmp.eraseFromParent();
}

namespace {

class SetjmpLowering {
public:
  SetjmpLowering(Function &F, EHEncoding Encoding)
      : F(F), M(*F.getParent()), Encoding(Encoding), B(F.getContext()),
        HasDynamicAlloca(hasDynamicAlloca(F)) {}

  void run(ArrayRef<CallInst *> Calls);

private:
  BasicBlock *createBlock() {
    return BasicBlock::Create(F.getContext(), "", &F);
  }
  void buildHandler();
  BasicBlock *lowerSetjmp(CallInst &Call);
  void guard(CallInst &Call);
  void repairDominance();

  Function &F;
  Module &M;
  EHEncoding Encoding;
  IRBuilder<> B;
  bool HasDynamicAlloca;
  /// Its address tells this invocation of the function from others.
  AllocaInst *Invocation = nullptr;
  /// The handler's payload, the value for `setjmp`, and its choice of one.
  PHINode *Payload = nullptr;
  Value *Result = nullptr;
  SwitchInst *Choice = nullptr;
  /// A pad passes other tags on to one place, so there is one for each of the
  /// function's own pads, and one for none.
  DenseMap<BasicBlock *, BasicBlock *> Pads;
};

} // namespace

void SetjmpLowering::buildHandler() {
  B.SetInsertPoint(F.getEntryBlock().getTerminator());
  Invocation = B.CreateAlloca(B.getInt32Ty());
  if (DISubprogram *Scope = F.getSubprogram())
    B.SetCurrentDebugLocation(DILocation::get(F.getContext(), 0, 0, Scope));

  B.SetInsertPoint(createBlock());
  Payload = B.CreatePHI(B.getPtrTy(), 1);
  Value *Buffer = B.CreateLoad(B.getPtrTy(), Payload);
  Result = B.CreateLoad(B.getInt32Ty(),
                        B.CreateConstInBoundsGEP1_32(B.getPtrTy(), Payload, 1));
  Value *Label =
      B.CreateCall(M.getOrInsertFunction("__wasm_setjmp_test", B.getInt32Ty(),
                                         B.getPtrTy(), B.getPtrTy()),
                   {Buffer, Invocation});
  Choice = B.CreateSwitch(Label, createBlock());

  B.SetInsertPoint(Choice->getDefaultDest());
  B.CreateCall(runtimeLongjmp(M), {Buffer, Result});
  B.CreateUnreachable();
}

/// Returns the block in which \p Call returned.
BasicBlock *SetjmpLowering::lowerSetjmp(CallInst &Call) {
  BasicBlock *Direct = Call.getParent(), *Jumped = createBlock();
  BasicBlock *Resume = Direct->splitBasicBlock(&Call);
  ConstantInt *Label = B.getInt32(Choice->getNumCases() + 1);
  Choice->addCase(Label, Jumped);

  B.SetInsertPoint(Direct->getTerminator());
  B.CreateCall(M.getOrInsertFunction("__wasm_setjmp", B.getVoidTy(),
                                     B.getPtrTy(), B.getInt32Ty(),
                                     B.getPtrTy()),
               {Call.getArgOperand(0), Label, Invocation});
  // The jump frees what was allocated since.
  Value *Top = HasDynamicAlloca ? B.CreateStackSave() : nullptr;
  B.SetInsertPoint(Jumped);
  if (Top)
    B.CreateStackRestore(Top);
  B.CreateBr(Resume);

  B.SetInsertPoint(&Call);
  PHINode *Returned = B.CreatePHI(B.getInt32Ty(), 2);
  Returned->addIncoming(B.getInt32(0), Direct);
  Returned->addIncoming(Result, Jumped);
  Call.replaceAllUsesWith(Returned);
  Call.eraseFromParent();
  return Resume;
}

void SetjmpLowering::guard(CallInst &Call) {
  BasicBlock *&Pad = Pads[innermostPadOf(Call)];
  if (!Pad) {
    B.SetInsertPoint(Pad = createBlock());
    B.SetCurrentDebugLocation(Payload->getDebugLoc());
    Payload->addIncoming(buildCatch(B, Tag::Longjmp, Encoding), Pad);
    B.CreateBr(Payload->getParent());
  }
  addUnwindEdge(Call, *Pad);
}

/// The jumps lead into the middle of the function. A value whose definition
/// they go around lives in the frame.
void SetjmpLowering::repairDominance() {
  DominatorTree Dominators(F);
  SmallVector<Instruction *> Bypassed;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    // Nor can lifetimes be followed through a jump, so no slot is shared.
    if (I.isLifetimeStartOrEnd())
      I.eraseFromParent();
    else if (any_of(I.uses(),
                    [&](const Use &U) { return !Dominators.dominates(&I, U); }))
      Bypassed.push_back(&I);
  }
  for (Instruction *I : Bypassed) {
    // A cleanup's exception is a reference too, and memory cannot hold one.
    if (Type *T = I->getType();
        T->isPointerTy()
            ? referenceTypeOf(T->getPointerAddressSpace()).has_value()
            : markerOf(*I).has_value()) {
      return refuseBody(
          F, "a reference, or the exception in a cleanup, is live "
             "across setjmp; move setjmp into a function of its own");
    }
    DemoteRegToStack(*I);
  }
}

static bool mayJump(const CallInst &Call) {
  // What a cleanup rethrows has already passed the pads for longjmp.
  std::optional<Marker> Kind = markerOf(Call);
  if (Kind)
    return Kind == Marker::Throw && tagOf(Call) == Tag::Longjmp;
  return mayUnwind(Call) && !Call.isMustTailCall();
}

void SetjmpLowering::run(ArrayRef<CallInst *> Calls) {
  buildHandler();
  SmallVector<BasicBlock *> Resumes;
  for (CallInst *Call : reverse(Calls))
    Resumes.push_back(lowerSetjmp(*Call));

  // Before any `setjmp` has run, no jump can be for this invocation.
  SmallVector<CallInst *> Exposed;
  df_iterator_default_set<BasicBlock *> Seen;
  for (BasicBlock *Resume : Resumes)
    for (BasicBlock *BB : depth_first_ext(Resume, Seen))
      for (Instruction &I : *BB)
        if (auto *Call = dyn_cast<CallInst>(&I); Call && mayJump(*Call))
          Exposed.push_back(Call);
  // Splitting a block takes time by what follows the split, so go backwards.
  for (CallInst *Call : reverse(Exposed))
    guard(*Call);
  EliminateUnreachableBlocks(F, nullptr, /*KeepOneInputPHIs=*/true);
  repairDominance();
}

void StackVM::lowerSetjmps(Function &F, const Function &Setjmp,
                           EHEncoding Encoding) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && Call->getCalledOperand() == &Setjmp)
      Calls.push_back(Call);
  SetjmpLowering(F, Encoding).run(Calls);
}
