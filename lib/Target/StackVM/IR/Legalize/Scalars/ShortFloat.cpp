/// \file
/// Computes `half` and `bfloat` in float, and rounds after each operation. A
/// float has over twice their precision, so the two roundings of a sum,
/// product, quotient or root give what one would.

#include "IR/Legalize/Scalars/Scalars.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace llvm::StackVM;

constexpr uint64_t SignBit = 0x8000;

static Value *promote(IRBuilderBase &B, Value *X) {
  return X->getType()->is16bitFPTy() ? B.CreateFPExt(X, B.getFloatTy()) : X;
}

static Value *demote(IRBuilderBase &B, Value *X, Type *To) {
  return To->is16bitFPTy() ? B.CreateFPTrunc(X, To) : X;
}

static Value *promoteIntrinsic(IRBuilderBase &B, IntrinsicInst &Call) {
  auto Promoted = [&](Type *T) {
    return T->is16bitFPTy() ? B.getFloatTy() : T;
  };
  auto Arguments =
      map_to_vector(Call.args(), [&](Value *X) { return promote(B, X); });
  Type *T = Call.getType();
  if (!T->isStructTy())
    return demote(
        B, B.CreateIntrinsic(Promoted(T), Call.getIntrinsicID(), Arguments), T);

  Value *Pair = B.CreateIntrinsic(
      StructType::get(B.getContext(), map_to_vector(T->subtypes(), Promoted)),
      Call.getIntrinsicID(), Arguments);
  Value *Result = PoisonValue::get(T);
  for (auto [I, Member] : enumerate(T->subtypes()))
    Result = B.CreateInsertValue(
        Result, demote(B, B.CreateExtractValue(Pair, I), Member), I);
  return Result;
}

static Value *expandIntrinsic(IRBuilderBase &B, IntrinsicInst &Call) {
  Value *X = Call.getArgOperand(0);
  Type *T = X->getType();
  switch (Call.getIntrinsicID()) {
  case Intrinsic::fabs:
    return B.CreateBitCast(B.CreateAnd(bitsOf(B, X), SignBit - 1), T);
  case Intrinsic::copysign: {
    Value *Sign = B.CreateAnd(bitsOf(B, Call.getArgOperand(1)), SignBit);
    return B.CreateBitCast(
        B.CreateOr(B.CreateAnd(bitsOf(B, X), SignBit - 1), Sign), T);
  }
  case Intrinsic::fma:
    return expandMath(B, Call);
  case Intrinsic::fmuladd:
    return B.CreateFAdd(B.CreateFMul(X, Call.getArgOperand(1)),
                        Call.getArgOperand(2));
  case Intrinsic::is_fpclass:
    // A subnormal `half` is a normal float, so the Legalizer tests its bits.
    return T->isHalfTy() ? nullptr : promoteIntrinsic(B, Call);
  default:
    return promoteIntrinsic(B, Call);
  }
}

Value *StackVM::expandShortFloat(IRBuilderBase &B, Instruction &I) {
  Value *X = I.getOperand(0);
  Type *T = X->getType();
  if (!T->is16bitFPTy())
    return nullptr;
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return expandIntrinsic(B, *Call);
  if (I.getOpcode() == Instruction::FNeg)
    return B.CreateBitCast(B.CreateXor(bitsOf(B, X), SignBit), T);
  if (!isa<BinaryOperator, FCmpInst>(I))
    return nullptr;

  Value *Left = promote(B, X), *Right = promote(B, I.getOperand(1));
  if (auto *Compare = dyn_cast<FCmpInst>(&I))
    return B.CreateFCmp(Compare->getPredicate(), Left, Right);
  return demote(
      B, B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), Left, Right), T);
}
