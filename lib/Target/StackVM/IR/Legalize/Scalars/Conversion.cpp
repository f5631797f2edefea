/// \file
/// The conversions that neither the machine nor compiler-rt has.
///
/// Rounding twice can differ from rounding once. Where a value passes through
/// another type, it is rounded to odd on the way: its last bit is set if
/// anything was lost, which is all that the second rounding needs to know.

#include "IR/Legalize/Scalars/Scalars.h"
#include "Machine/ValueTypes.h"
#include "llvm/ADT/APSInt.h"

using namespace llvm;
using namespace llvm::StackVM;

static Value *magnitudeOf(IRBuilderBase &B, Value *X) {
  return B.CreateUnaryIntrinsic(Intrinsic::fabs, X);
}

static Value *extendFloat(IRBuilderBase &B, Value *X, Type *To) {
  Type *From = X->getType();
  if (From->isBFloatTy())
    return B.CreateFPExt(
        B.CreateBitCast(B.CreateShl(B.CreateZExt(bitsOf(B, X), B.getInt32Ty()),
                                    BFloatShift),
                        B.getFloatTy()),
        To);
  if (From->isHalfTy() && !To->isFloatTy())
    return B.CreateFPExt(B.CreateFPExt(X, B.getFloatTy()), To);
  return nullptr;
}

namespace {

/// A float rounded toward zero.
struct Chopped {
  Value *Bits, *IsInexact;
};

} // namespace

static Chopped chop(IRBuilderBase &B, Value *X, Type *To) {
  Value *Nearest = B.CreateFPTrunc(X, To), *Bits = bitsOf(B, Nearest);
  Value *Got = magnitudeOf(B, B.CreateFPExt(Nearest, X->getType()));
  Value *Wanted = magnitudeOf(B, X);
  return {B.CreateSub(Bits, B.CreateZExt(B.CreateFCmpOGT(Got, Wanted),
                                         Bits->getType())),
          B.CreateFCmpONE(Got, Wanted)};
}

static Value *floatToBFloat(IRBuilderBase &B, Value *X) {
  constexpr unsigned BelowHalf = 0x7fff, QuietBit = 0x400000;
  Value *Bits = bitsOf(B, X);
  Value *IsOdd = B.CreateAnd(B.CreateLShr(Bits, BFloatShift), 1);
  Value *Rounded = B.CreateAdd(B.CreateAdd(Bits, IsOdd), B.getInt32(BelowHalf));
  Value *Quiet = B.CreateOr(Bits, QuietBit);
  Bits = B.CreateSelect(B.CreateFCmpUNO(X, X), Quiet, Rounded);
  return B.CreateBitCast(
      B.CreateTrunc(B.CreateLShr(Bits, BFloatShift), B.getInt16Ty()),
      B.getBFloatTy());
}

static Value *truncateFloat(IRBuilderBase &B, Value *X, Type *To) {
  Type *From = X->getType();
  if (From->isFloatTy())
    return To->isBFloatTy() ? floatToBFloat(B, X) : nullptr;
  if (!To->isBFloatTy() && !(To->isHalfTy() && From->isFP128Ty()))
    return nullptr;
  auto [Bits, IsInexact] = chop(B, X, B.getFloatTy());
  Value *Odd = B.CreateOr(Bits, B.CreateZExt(IsInexact, Bits->getType()));
  return B.CreateFPTrunc(B.CreateBitCast(Odd, B.getFloatTy()), To);
}

/// Whether \p X is midway between the float \p Bits and the next from zero.
static Value *isTie(IRBuilderBase &B, Value *X, Value *Bits, Type *To) {
  auto Distance = [&](Value *Neighbour) {
    return B.CreateFSub(
        B.CreateFPExt(B.CreateBitCast(Neighbour, To), X->getType()), X);
  };
  Value *Inner = B.CreateFNeg(Distance(Bits));
  return B.CreateFCmpOEQ(
      Inner, Distance(B.CreateAdd(Bits, ConstantInt::get(Bits->getType(), 1))));
}

static Value *truncateInMode(IRBuilderBase &B, IntrinsicInst &Call) {
  Value *X = Call.getArgOperand(0);
  Type *To = Call.getType();
  Metadata *Name = cast<MetadataAsValue>(Call.getArgOperand(1))->getMetadata();
  auto Mode = convertStrToRoundingMode(cast<MDString>(Name)->getString());
  if (Mode == RoundingMode::NearestTiesToEven)
    return B.CreateFPTrunc(X, To);

  auto [Bits, IsInexact] = chop(B, X, To);
  Value *Inner = B.CreateBitCast(Bits, To);
  if (Mode == RoundingMode::TowardZero)
    return Inner;
  Value *Outer = B.CreateBitCast(
      B.CreateAdd(Bits, B.CreateZExt(IsInexact, Bits->getType())), To);
  if (Mode == RoundingMode::NearestTiesToAway) {
    Value *Nearest = B.CreateFPTrunc(X, To);
    return B.CreateSelect(isTie(B, X, Bits, To), Outer, Nearest);
  }
  if (Mode == RoundingMode::TowardPositive)
    std::swap(Inner, Outer);
  return B.CreateSelect(B.CreateIsNeg(Bits), Outer, Inner);
}

/// Builds two to the power of \p Exponent, which is not negative.
static Value *powerOfTwo(IRBuilderBase &B, Value *Exponent, Type *T) {
  const fltSemantics &Format = T->getFltSemantics();
  unsigned Bias = APFloat::semanticsMaxExponent(Format);
  Value *Field = B.CreateBinaryIntrinsic(
      Intrinsic::umin, B.CreateAdd(Exponent, B.getInt32(Bias)),
      B.getInt32(2 * Bias + 1));
  Field = B.CreateZExt(Field, B.getIntNTy(T->getScalarSizeInBits()));
  return B.CreateBitCast(
      B.CreateShl(Field, APFloat::semanticsPrecision(Format) - 1), T);
}

/// Converts the leading \p Kept bits of \p X, rounded to odd, and scales them.
static Value *convertLeadingBits(IRBuilderBase &B, Value *X, unsigned Kept,
                                 bool IsSigned, Type *To) {
  Type *From = X->getType();
  Value *Magnitude =
      IsSigned ? B.CreateBinaryIntrinsic(Intrinsic::abs, X, B.getFalse()) : X;
  auto Count = [&](Intrinsic::ID ID) {
    return B.CreateZExtOrTrunc(
        B.CreateBinaryIntrinsic(ID, Magnitude, B.getFalse()), B.getInt32Ty());
  };
  Value *Dropped = B.CreateBinaryIntrinsic(
      Intrinsic::usub_sat, B.getInt32(From->getIntegerBitWidth() - Kept),
      Count(Intrinsic::ctlz));
  Value *Leading =
      B.CreateTrunc(B.CreateLShr(Magnitude, B.CreateZExtOrTrunc(Dropped, From)),
                    B.getIntNTy(Kept));
  Value *IsInexact = B.CreateICmpULT(Count(Intrinsic::cttz), Dropped);
  Leading = B.CreateOr(Leading, B.CreateZExt(IsInexact, Leading->getType()));

  Value *Scale = powerOfTwo(B, Dropped, To);
  Value *Result = B.CreateFMul(B.CreateUIToFP(Leading, To), Scale);
  if (!IsSigned)
    return Result;
  Value *Negated = B.CreateFNeg(Result);
  return B.CreateSelect(B.CreateIsNeg(X), Negated, Result);
}

static Value *integerToFloat(IRBuilderBase &B, CastInst &Cast) {
  Value *X = Cast.getOperand(0);
  Type *To = Cast.getType(), *Float = B.getFloatTy();
  bool IsSigned = isa<SIToFPInst>(Cast);
  if (To->is16bitFPTy()) {
    // What a float must round is too large for a `half` in any case.
    unsigned Exact = Float->getFPMantissaWidth();
    bool MayRoundTwice =
        To->isBFloatTy() && X->getType()->getIntegerBitWidth() > Exact;
    return B.CreateFPTrunc(
        MayRoundTwice ? convertLeadingBits(B, X, Exact, IsSigned, Float)
                      : B.CreateCast(Cast.getOpcode(), X, Float),
        To);
  }
  if (!isBeyondRuntime(X->getType()))
    return nullptr;
  return convertLeadingBits(B, X, To->getScalarSizeInBits(), IsSigned, To);
}

/// A float with a fraction fits in an integer of its own size. Any other is its
/// significand, shifted left.
static Value *floatToWideInteger(IRBuilderBase &B, Value *X, Type *To) {
  const fltSemantics &Format = X->getType()->getFltSemantics();
  unsigned FractionBits = APFloat::semanticsPrecision(Format) - 1;
  Value *Magnitude = magnitudeOf(B, X), *Bits = bitsOf(B, Magnitude);
  APInt One =
      APInt::getOneBitSet(X->getType()->getScalarSizeInBits(), FractionBits);
  Value *Significand = B.CreateOr(B.CreateAnd(Bits, One - 1), One);
  Value *Shift = B.CreateSub(
      B.CreateTrunc(B.CreateLShr(Bits, FractionBits), B.getInt32Ty()),
      B.getInt32(APFloat::semanticsMaxExponent(Format) + FractionBits));

  Value *HasFraction = B.CreateIsNeg(Shift);
  Significand = B.CreateSelect(
      HasFraction, B.CreateFPToUI(Magnitude, Bits->getType()), Significand);
  Shift = B.CreateZExt(B.CreateSelect(HasFraction, B.getInt32(0), Shift), To);
  Value *Result = B.CreateShl(B.CreateZExt(Significand, To), Shift);
  Value *Negated = B.CreateNeg(Result);
  return B.CreateSelect(B.CreateIsNeg(bitsOf(B, X)), Negated, Result);
}

static Value *floatToSaturatedInteger(IRBuilderBase &B, IntrinsicInst &Call,
                                      const StackVMSubtarget &ST) {
  Value *X = Call.getArgOperand(0);
  Type *From = X->getType(), *To = Call.getType();
  unsigned Bits = To->getIntegerBitWidth();
  bool IsSigned = Call.getIntrinsicID() == Intrinsic::fptosi_sat;
  if (ST.hasNontrappingFPToInt() && !From->isFP128Ty() && Bits <= 64) {
    Type *Word = B.getIntNTy(Bits <= 32 ? 32 : 64);
    if (To == Word)
      return nullptr;
    return saturate(B, B.CreateIntrinsic(Word, Call.getIntrinsicID(), X), Bits,
                    IsSigned);
  }

  Value *Result = IsSigned ? B.CreateFPToSI(X, To) : B.CreateFPToUI(X, To);
  auto Limit = [&](CmpInst::Predicate Beyond, const APInt &Bound) {
    APFloat Last(From->getFltSemantics());
    Last.convertFromAPInt(Bound, IsSigned, APFloat::rmTowardZero);
    Result =
        B.CreateSelect(B.CreateFCmp(Beyond, X, ConstantFP::get(From, Last)),
                       B.getInt(Bound), Result);
  };
  Limit(CmpInst::FCMP_OGT, APSInt::getMaxValue(Bits, !IsSigned));
  Limit(CmpInst::FCMP_ULT, APSInt::getMinValue(Bits, !IsSigned));
  return IsSigned
             ? B.CreateSelect(B.CreateFCmpUNO(X, X), B.getIntN(Bits, 0), Result)
             : Result;
}

static Value *expandIntrinsic(IRBuilderBase &B, IntrinsicInst &Call,
                              const StackVMSubtarget &ST) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::fptrunc_round:
    return truncateInMode(B, Call);
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return Call.getArgOperand(0)->getType()->is16bitFPTy()
               ? nullptr
               : floatToSaturatedInteger(B, Call, ST);
  case Intrinsic::convert_from_fp16:
    return B.CreateFPExt(B.CreateBitCast(Call.getArgOperand(0), B.getHalfTy()),
                         Call.getType());
  case Intrinsic::convert_to_fp16:
    return bitsOf(B, B.CreateFPTrunc(Call.getArgOperand(0), B.getHalfTy()));
  default:
    return nullptr;
  }
}

Value *StackVM::expandConversion(IRBuilderBase &B, Instruction &I,
                                 const StackVMSubtarget &ST) {
  switch (I.getOpcode()) {
  case Instruction::FPExt:
    return extendFloat(B, I.getOperand(0), I.getType());
  case Instruction::FPTrunc:
    return truncateFloat(B, I.getOperand(0), I.getType());
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    return integerToFloat(B, cast<CastInst>(I));
  case Instruction::FPToSI:
  case Instruction::FPToUI: {
    Value *X = I.getOperand(0);
    if (X->getType()->is16bitFPTy())
      return B.CreateCast(cast<CastInst>(I).getOpcode(),
                          B.CreateFPExt(X, B.getFloatTy()), I.getType());
    return isBeyondRuntime(I.getType()) ? floatToWideInteger(B, X, I.getType())
                                        : nullptr;
  }
  default:
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    return Call ? expandIntrinsic(B, *Call, ST) : nullptr;
  }
}
