/// \file
/// Builds and reads the markers for exceptions, which Markers/Markers.def
/// lists.

#include "IR/Exceptions/Exceptions.h"
#include "Support/Diagnostics.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::StackVM;

static CallInst *build(IRBuilderBase &B, Marker Kind, Type *Result,
                       ArrayRef<Value *> Arguments = {}) {
  auto Params = map_to_vector<2>(Arguments, std::mem_fn(&Value::getType));
  return B.CreateCall(
      B.GetInsertBlock()->getModule()->getOrInsertFunction(
          nameOf(Kind), FunctionType::get(Result, Params, false)),
      Arguments);
}

CallInst *StackVM::buildCatch(IRBuilderBase &B, Tag Caught,
                              EHEncoding Encoding) {
  return build(B,
               Encoding == EHEncoding::Legacy ? Marker::Catch : Marker::Caught,
               B.getPtrTy(), B.getInt32(to_underlying(Caught)));
}

CallInst *StackVM::buildCatchAll(IRBuilderBase &B, EHEncoding Encoding) {
  return build(
      B, Encoding == EHEncoding::Legacy ? Marker::CatchAll : Marker::CaughtAll,
      B.getInt32Ty());
}

CallInst *StackVM::buildThrow(IRBuilderBase &B, Tag Thrown, Value *Payload) {
  return build(B, Marker::Throw, B.getVoidTy(),
               {B.getInt32(to_underlying(Thrown)), Payload});
}

CallInst *StackVM::buildRethrow(IRBuilderBase &B, CallInst &Catch) {
  std::optional<Marker> Kind = markerOf(Catch);
  // A tag and its payload are the whole exception, so a handler can throw those
  // from anywhere, with no `exnref` and outside its `catch`.
  if (Kind == Marker::Catch || Kind == Marker::Caught)
    return buildThrow(B, tagOf(Catch), &Catch);
  return build(B, Kind == Marker::CatchAll ? Marker::Rethrow : Marker::ThrowRef,
               B.getVoidTy(), &Catch);
}

void StackVM::buildUnwindBranch(IRBuilderBase &B, BasicBlock &Pad,
                                BasicBlock &Next) {
  B.CreateCondBr(build(B, Marker::Unwinds, B.getInt1Ty()), &Pad, &Next);
}

void StackVM::addUnwindEdge(CallInst &Call, BasicBlock &Pad) {
  BasicBlock *From = Call.getParent();
  BasicBlock *Next = From->splitBasicBlock(Call.getNextNode());
  From->getTerminator()->eraseFromParent();
  IRBuilder<> B(From);
  B.SetCurrentDebugLocation(Call.getDebugLoc());
  buildUnwindBranch(B, Pad, *Next);
}

BasicBlock *StackVM::innermostPadOf(CallInst &Call) {
  // The edge to an outer cleanup is added later, so its branch comes first.
  BasicBlock *Pad = nullptr;
  for (Instruction *Next = Call.getNextNode();
       markerOf(*Next) == Marker::Unwinds;) {
    Instruction *Branch = Next->getParent()->getTerminator();
    Pad = Branch->getSuccessor(0);
    Next = &Branch->getSuccessor(1)->front();
  }
  return Pad;
}

bool StackVM::mayUnwind(const CallBase &Call) {
  if (const auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand()))
    return Asm->canThrow();
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || !Callee->isIntrinsic())
    return !Callee || mayUnwind(*Callee);
  std::optional<Marker> Kind = markerOf(Call);
  return Kind == Marker::Throw || Kind == Marker::Rethrow ||
         Kind == Marker::ThrowRef ||
         Callee->getIntrinsicID() == Intrinsic::wasm_throw ||
         Callee->getIntrinsicID() == Intrinsic::wasm_rethrow;
}

Tag StackVM::tagOf(const CallBase &Call) {
  const auto *Number = dyn_cast<ConstantInt>(Call.getArgOperand(0));
  if (Number && Number->getZExtValue() < std::size(TagNames))
    return static_cast<Tag>(Number->getZExtValue());
  reportError(*Call.getFunction(),
              Call.getCalledOperand()->getName() +
                  " needs the tag 0, for C++, or 1, for longjmp");
  return Tag::Cpp;
}
