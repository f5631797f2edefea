/// \file
/// Rewrites the calls that CallLowering could not take as they are.

#include "ABI/Signature.h"
#include "IR/Legalize/Legalize.h"
#include "Markers/Markers.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Replaces \p Old by a call of another type. \p Convert makes the old result
/// from the new.
static CallInst &
rebuild(CallInst &Old, FunctionType *Type, ArrayRef<Value *> Arguments,
        AttributeList Attributes,
        function_ref<Value *(IRBuilderBase &, Value *)> Convert) {
  IRBuilder<> B(&Old);
  SmallVector<OperandBundleDef, 1> Bundles;
  Old.getOperandBundlesAsDefs(Bundles);
  CallInst *New =
      B.CreateCall(Type, Old.getCalledOperand(), Arguments, Bundles);
  New->setCallingConv(Old.getCallingConv());
  New->setAttributes(Attributes);
  if (!Old.use_empty())
    Old.replaceAllUsesWith(Convert(B, New));
  Old.eraseFromParent();
  return *New;
}

/// Returns the call that takes the place of \p Call, which may be itself.
static CallInst &adapt(CallInst &Call, FunctionType *Wanted) {
  const DataLayout &DL = Call.getDataLayout();
  auto CanCast = [&](Type *From, Type *To) {
    return From == To || CastInst::isBitOrNoopPointerCastable(From, To, DL);
  };
  Type *Result = Wanted->getReturnType(), *Expected = Call.getType();
  bool KeepsResult = !Result->isVoidTy() && !Call.use_empty();
  if (Call.isMustTailCall() || (KeepsResult && !CanCast(Result, Expected)))
    return Call;
  for (auto [Argument, Param] : zip(Call.args(), Wanted->params()))
    if (!CanCast(Argument->getType(), Param))
      return Call;

  IRBuilder<> B(&Call);
  SmallVector<Value *> Arguments(Call.args());
  SmallVector<AttributeSet> Attributes;
  if (!Wanted->isVarArg() || Arguments.size() < Wanted->getNumParams())
    Arguments.resize(Wanted->getNumParams());
  for (auto [I, Argument] : enumerate(Arguments)) {
    Type *T = I < Wanted->getNumParams() ? Wanted->getParamType(I)
                                         : Argument->getType();
    bool IsKept = Argument && Argument->getType() == T;
    Attributes.push_back(IsKept ? Call.getParamAttributes(I) : AttributeSet());
    Argument =
        Argument ? B.CreateBitOrPointerCast(Argument, T) : PoisonValue::get(T);
  }
  return rebuild(Call, Wanted, Arguments,
                 AttributeList::get(Call.getContext(), AttributeSet(),
                                    AttributeSet(), Attributes),
                 [&](IRBuilderBase &After, Value *New) -> Value * {
                   if (!KeepsResult)
                     return PoisonValue::get(Expected);
                   return After.CreateBitOrPointerCast(New, Expected);
                 });
}

static bool isBFloat(const Value *V) {
  return V->getType()->getScalarType()->isBFloatTy();
}

static bool hasBFloat(const CallBase &Call) {
  return isBFloat(&Call) || any_of(Call.args(), isBFloat);
}

/// The IRTranslator refuses a call with a `bfloat`, but not with a struct of
/// one, which travels in the same way.
static void wrapBFloats(CallInst &Call) {
  IRBuilder<> B(&Call);
  auto Wrapped = [](Value *V) -> Type * {
    return isBFloat(V) ? StructType::get(V->getType()) : V->getType();
  };
  auto Arguments = map_to_vector(Call.args(), [&](Value *V) {
    return isBFloat(V) ? B.CreateInsertValue(PoisonValue::get(Wrapped(V)), V, 0)
                       : V;
  });
  FunctionType *Old = Call.getFunctionType();
  auto Params = map_to_vector(Arguments, std::mem_fn(&Value::getType));
  Params.truncate(Old->getNumParams());
  AttributeList Attributes = Call.getAttributes();
  for (const Use &Argument : Call.args())
    Attributes = Attributes.removeParamAttribute(
        B.getContext(), Argument.getOperandNo(), Attribute::Returned);

  bool IsTail = Call.isTailCall(), MustBe = Call.isMustTailCall();
  bool IsResultWrapped = isBFloat(&Call);
  CallInst &New = rebuild(
      Call, FunctionType::get(Wrapped(&Call), Params, Old->isVarArg()),
      Arguments, Attributes, [&](IRBuilderBase &After, Value *Result) {
        return IsResultWrapped ? After.CreateExtractValue(Result, 0) : Result;
      });
  if (IsTail)
    New.setTailCall();
  if (MustBe)
    New.addFnAttr(Attribute::get(B.getContext(), MustTailAttribute));
}

bool StackVM::hasSpecialOperands(const CallBase &Call) {
  return hasBFloat(Call) ||
         Call.getAttributes().hasAttrSomewhere(Attribute::SwiftError);
}

void StackVM::lowerCall(CallInst &Call, const StackVMSubtarget &ST) {
  renameSwiftError(Call);
  // One of Emscripten's imports serves all the types that travel alike.
  const Function *Callee =
      Call.getCallingConv() == CallingConv::WASM_EmscriptenInvoke
          ? nullptr
          : functionBehind(Call.getCalledOperand());
  CallInst &Adapted =
      Callee && Callee->getFunctionType() != Call.getFunctionType()
          ? adapt(Call, Callee->getFunctionType())
          : Call;
  CallInst &Passed =
      hasOddVariadics(Adapted, ST) ? lowerOddVariadics(Adapted, ST) : Adapted;
  if (hasBFloat(Passed))
    wrapBFloats(Passed);
}
