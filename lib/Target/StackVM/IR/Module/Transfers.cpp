/// \file
/// Lets coroutines hand over to each other in constant stack space, without the
/// tail-call feature.
///
/// A hand-over is a `musttail` call from one resume function to another, all of
/// which have the type `fastcc void (ptr)`. The first function to hand over
/// runs a loop that calls the next. If that one hands over too, it leaves its
/// successor for the loop, and returns:
///
///   resume(frame):                     transfer(next, frame, isDriven):
///     isDriven = driven == &resume       if (isDriven)
///     driven = null                        return pending = {next, frame}
///     ...                                do
///     transfer(next, its, isDriven)        driven = next; next(frame)
///                                          {next, frame} = take(pending)
///                                        while (next)
///
/// `driven` names the callee, so a function knows that the loop itself called
/// it. One that does not take part, such as another compiler's, is simply
/// called, and whatever it resumes starts a loop of its own.
///
/// Expects one subtarget. Unless that has tail calls, leaves no hand-over, and
/// state that is thread-local until stackvm-lower-threads finds that there is
/// one thread.

#include "IR/Features.h"
#include "IR/IR.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::StackVM;

static bool isHandOver(const CallInst &Call) {
  return Call.getCallingConv() == CallingConv::Fast && Call.arg_size() == 1 &&
         Call.getType()->isVoidTy() && !Call.getFunctionType()->isVarArg() &&
         !Call.isByValArgument(0) &&
         Call.getArgOperand(0)->getType() ==
             PointerType::getUnqual(Call.getContext());
}

namespace {

class Trampoline {
public:
  Trampoline(Module &M, const StackVMSubtarget &ST);

  void replace(ArrayRef<CallInst *> HandOvers);

private:
  enum Field : uint8_t { Driven, PendingCallee, PendingFrame, NumFields };

  void share(GlobalObject &Object);
  Value *addressOf(Field F);
  /// Reads a field, and leaves null there.
  Value *take(Field F);
  void defineTransfer();

  Module &M;
  IRBuilder<> B;
  GlobalVariable *State;
  Function *Transfer;
};

} // namespace

Trampoline::Trampoline(Module &M, const StackVMSubtarget &ST)
    : M(M), B(M.getContext()) {
  // Without threads the state becomes a plain variable, and the linker would
  // not notice if two objects meant different things by one name.
  StringRef Name = ST.hasAtomics() && ST.hasBulkMemory()
                       ? "stackvm.thread_transfer"
                       : "stackvm.transfer";
  Type *Pointer = B.getPtrTy(), *Fields = ArrayType::get(Pointer, NumFields);
  Transfer = Function::Create(
      FunctionType::get(B.getVoidTy(), {Pointer, Pointer, B.getInt1Ty()},
                        false),
      Function::LinkOnceODRLinkage, Name, M);
  Transfer->addParamAttr(2, Attribute::ZExt);
  State = new GlobalVariable(M, Fields, /*isConstant=*/false,
                             GlobalValue::LinkOnceODRLinkage,
                             Constant::getNullValue(Fields), Name + ".state",
                             nullptr, GlobalValue::LocalExecTLSModel);
  share(*Transfer);
  share(*State);
  defineTransfer();
}

/// A chain of hand-overs may cross objects, so all of them use one copy.
void Trampoline::share(GlobalObject &Object) {
  Object.setVisibility(GlobalValue::HiddenVisibility);
  Object.setComdat(M.getOrInsertComdat(Transfer->getName()));
}

Value *Trampoline::addressOf(Field F) {
  return B.CreateConstInBoundsGEP1_32(B.getPtrTy(),
                                      B.CreateThreadLocalAddress(State), F);
}

Value *Trampoline::take(Field F) {
  Value *Address = addressOf(F), *Old = B.CreateLoad(B.getPtrTy(), Address);
  B.CreateStore(ConstantPointerNull::get(B.getPtrTy()), Address);
  return Old;
}

void Trampoline::defineTransfer() {
  auto Block = [&] { return BasicBlock::Create(M.getContext(), "", Transfer); };
  BasicBlock *Entry = Block(), *Leave = Block(), *Loop = Block();
  BasicBlock *Done = Block();
  B.SetInsertPoint(Entry);
  B.CreateCondBr(Transfer->getArg(2), Leave, Loop);

  B.SetInsertPoint(Leave);
  B.CreateStore(Transfer->getArg(0), addressOf(PendingCallee));
  B.CreateStore(Transfer->getArg(1), addressOf(PendingFrame));
  B.CreateBr(Done);

  B.SetInsertPoint(Loop);
  PHINode *Callee = B.CreatePHI(B.getPtrTy(), 2);
  PHINode *Frame = B.CreatePHI(B.getPtrTy(), 2);
  Callee->addIncoming(Transfer->getArg(0), Entry);
  Frame->addIncoming(Transfer->getArg(1), Entry);
  B.CreateStore(Callee, addressOf(Driven));
  B.CreateCall(FunctionType::get(B.getVoidTy(), B.getPtrTy(), false), Callee,
               Frame)
      ->setCallingConv(CallingConv::Fast);
  Value *Next = take(PendingCallee);
  Callee->addIncoming(Next, Loop);
  Frame->addIncoming(B.CreateLoad(B.getPtrTy(), addressOf(PendingFrame)), Loop);
  B.CreateCondBr(B.CreateIsNotNull(Next), Loop, Done);

  B.SetInsertPoint(Done);
  B.CreateRetVoid();
}

/// \p HandOvers are all that one function has.
void Trampoline::replace(ArrayRef<CallInst *> HandOvers) {
  Function *Resume = HandOvers.front()->getFunction();
  B.SetInsertPointPastAllocas(Resume);
  B.SetCurrentDebugLocation(DebugLoc());
  Value *IsDriven = B.CreateICmpEQ(take(Driven), Resume);
  for (CallInst *Call : HandOvers) {
    B.SetInsertPoint(Call);
    B.CreateCall(Transfer,
                 {Call->getCalledOperand(), Call->getArgOperand(0), IsDriven});
    Call->eraseFromParent();
  }
}

void StackVM::lowerTransfers(Module &M, TargetMachine &TM) {
  const StackVMSubtarget &ST = StackVMSubtarget::of(M, TM);
  if (ST.hasTailCall())
    return;
  std::optional<Trampoline> Shared;
  for (Function &F : M) {
    if (F.getCallingConv() != CallingConv::Fast || F.arg_size() != 1)
      continue;
    SmallVector<CallInst *, 4> HandOvers;
    for (BasicBlock &BB : F)
      if (CallInst *Call = BB.getTerminatingMustTailCall();
          Call && isHandOver(*Call))
        HandOvers.push_back(Call);
    if (HandOvers.empty())
      continue;
    if (!Shared)
      Shared.emplace(M, ST);
    Shared->replace(HandOvers);
  }
  if (Shared)
    inheritFeatures(M);
}
