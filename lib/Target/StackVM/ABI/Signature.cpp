#include "ABI/Signature.h"
#include "Markers/Markers.h"
#include "Support/Limits.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::StackVM;

static cl::opt<bool> MultiValueRuntime(
    "stackvm-multivalue-runtime",
    cl::desc("Under -target-abi=experimental-mv, compiler-rt and the C library "
             "were built with that ABI too"));

Type *StackVM::machineLaneFor(Type *Scalar, const StackVMSubtarget &ST) {
  if (!ST.hasSIMD128())
    return nullptr;
  if (Scalar->isPointerTy())
    return referenceTypeOf(Scalar->getPointerAddressSpace())
               ? nullptr
               : Type::getIntNTy(Scalar->getContext(), ST.addressBits());
  bool IsLane =
      Scalar->isIntegerTy()
          ? is_contained({8U, 16U, 32U, 64U}, Scalar->getIntegerBitWidth())
          : Scalar->isFloatTy() || Scalar->isDoubleTy() ||
                (Scalar->isHalfTy() && ST.hasFP16());
  return IsLane ? Scalar : nullptr;
}

// These rules are what SelectionDAG's type legalizer makes of the built-in
// backend's types, which is to say the ABI.
FixedVectorType *StackVM::machineVectorFor(Type *T,
                                           const StackVMSubtarget &ST) {
  auto *Vector = dyn_cast<FixedVectorType>(T);
  if (!Vector || !ST.hasSIMD128())
    return nullptr;
  unsigned Count = Vector->getNumElements();
  if (Type *Lane = machineLaneFor(Vector->getElementType(), ST)) {
    unsigned Room = 128 / Lane->getScalarSizeInBits();
    bool Fits = has_single_bit(Count) ? Count > 1 || !Lane->isHalfTy()
                                      : bit_ceil(Count) == Room;
    return Fits ? FixedVectorType::get(Lane, Room) : nullptr;
  }
  // Integers of other widths are spread over one v128.
  if (T->isIntOrIntVectorTy() && is_contained({2U, 4U, 8U, 16U}, Count) &&
      T->getPrimitiveSizeInBits() <= 128)
    return FixedVectorType::get(Type::getIntNTy(T->getContext(), 128 / Count),
                                Count);
  return nullptr;
}

Parts StackVM::partsOf(Type *Leaf, const StackVMSubtarget &ST) {
  if (Leaf->isPointerTy())
    return {referenceTypeOf(Leaf->getPointerAddressSpace())
                .value_or(addressValType(ST)),
            1};
  if (Leaf->isFloatTy() || Leaf->isBFloatTy())
    return {ValType::F32, 1};
  if (Leaf->isDoubleTy())
    return {ValType::F64, 1};
  if (auto *Vector = dyn_cast<FixedVectorType>(Leaf)) {
    if (const FixedVectorType *Machine = machineVectorFor(Vector, ST))
      return {ValType::V128,
              divideCeil(Vector->getNumElements(), Machine->getNumElements())};
    Parts Lane = partsOf(Vector->getElementType(), ST);
    return {Lane.Type, Lane.Count * Vector->getNumElements()};
  }
  unsigned Bits = Leaf->getPrimitiveSizeInBits().getKnownMinValue();
  if (Bits <= 32)
    return {ValType::I32, 1};
  return {ValType::I64, divideCeil(Bits, 64U)};
}

SmallVector<Type *, 4> StackVM::leavesOf(Type *T, const DataLayout &DL) {
  SmallVector<Type *, 4> Leaves;
  if (T->isAggregateType())
    ComputeValueTypes(DL, T, Leaves);
  else if (!T->isVoidTy())
    Leaves.push_back(T);
  return Leaves;
}

ResultPlace StackVM::resultPlaceOf(const Function *Callee,
                                   const StackVMSubtarget &ST) {
  bool OnStack = ST.hasMultiValueABI();
  if (Callee)
    if (Attribute Own = Callee->getFnAttribute(ResultPlaceAttribute);
        Own.isValid())
      OnStack = Own.getValueAsString() == "stack";
  return OnStack ? ResultPlace::Stack : ResultPlace::Memory;
}

void StackVM::setResultPlace(Function &F, ResultPlace Place) {
  F.addFnAttr(ResultPlaceAttribute,
              Place == ResultPlace::Stack ? "stack" : "memory");
}

ResultPlace StackVM::libcallResultPlace(const StackVMSubtarget &ST) {
  return MultiValueRuntime ? resultPlaceOf(nullptr, ST) : ResultPlace::Memory;
}

Signature::Signature(FunctionType *Type, CallingConv::ID Convention,
                     AttributeList Attributes, ResultPlace Place,
                     const DataLayout &DL, const StackVMSubtarget &ST) {
  auto AppendParts = [&](llvm::Type *T, SmallVectorImpl<ValType> &Types) {
    for (llvm::Type *Leaf : leavesOf(T, DL)) {
      Parts P = partsOf(Leaf, ST);
      Types.append(P.Count, P.Type);
    }
  };
  ValType Pointer = addressValType(ST);

  AppendParts(Type->getReturnType(), Results);
  if (Results.size() > (Place == ResultPlace::Stack ? MaxResults : 1)) {
    Results.clear();
    HasResultPointer = true;
    Params.push_back(Pointer);
  }

  for (llvm::Type *Param : Type->params())
    AppendParts(Param, Params);
  if (Convention == CallingConv::Swift || Convention == CallingConv::SwiftTail)
    SwiftPadding = !Attributes.hasAttrSomewhere(Attribute::SwiftSelf) +
                   !hasSwiftError(Attributes);
  unsigned NumTrailing = SwiftPadding + Type->isVarArg();
  if (Params.size() + NumTrailing > MaxParams) {
    HasOverflowPointer = true;
    Params.truncate(MaxParams - ++NumTrailing);
  }
  NumDirectParts = Params.size() - HasResultPointer;
  Params.append(NumTrailing, Pointer);
}

Signature::Signature(const Function &F, const StackVMSubtarget &ST)
    : Signature(F.getFunctionType(), F.getCallingConv(), F.getAttributes(),
                resultPlaceOf(&F, ST), F.getDataLayout(), ST) {}

bool StackVM::isSupportedConvention(CallingConv::ID Convention) {
  // With no registers to preserve, all of these pass values as C does.
  using namespace CallingConv;
  return is_contained({C, Fast, Cold, PreserveMost, PreserveAll, CXX_FAST_TLS,
                       Swift, Tail, SwiftTail, WASM_EmscriptenInvoke},
                      Convention);
}

const Function *StackVM::functionBehind(const Value *Callee) {
  return dyn_cast<Function>(Callee->stripPointerCastsAndAliases());
}
