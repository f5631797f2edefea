/// \file
/// The math intrinsics that the Legalizer has no rule for, or has one for other
/// types only, in terms of those that it has.

#include "IR/Legalize/Scalars/Scalars.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::StackVM;

static Value *pairOf(IRBuilderBase &B, Value *First, Value *Second) {
  Type *T = StructType::get(First->getType(), Second->getType());
  return B.CreateInsertValue(B.CreateInsertValue(PoisonValue::get(T), First, 0),
                             Second, 1);
}

static Value *withSignOf(IRBuilderBase &B, Value *Magnitude, Value *Sign) {
  return B.CreateBinaryIntrinsic(Intrinsic::copysign, Magnitude, Sign);
}

/// `minimum` or `maximum`, which order the zeros and pass a NaN on.
static Value *extreme(IRBuilderBase &B, Value *X, Value *Y, bool IsMinimum) {
  // Equal values differ at most in the sign of zero.
  Value *Left = bitsOf(B, X), *Right = bitsOf(B, Y);
  Value *Tied = B.CreateBitCast(IsMinimum ? B.CreateOr(Left, Right)
                                          : B.CreateAnd(Left, Right),
                                X->getType());
  Value *Result = B.CreateSelect(
      IsMinimum ? B.CreateFCmpOLT(X, Y) : B.CreateFCmpOGT(X, Y), X, Y);
  Result = B.CreateSelect(B.CreateFCmpOEQ(X, Y), Tied, Result);
  return B.CreateSelect(B.CreateFCmpUNO(X, Y),
                        ConstantFP::getQNaN(X->getType()), Result);
}

/// \p Extreme of those operands of \p Call that are numbers.
static Value *extremeNumber(IRBuilderBase &B, CallInst &Call,
                            Intrinsic::ID Extreme) {
  Value *X = Call.getArgOperand(0), *Y = Call.getArgOperand(1);
  if (!Call.hasNoNaNs()) {
    X = B.CreateSelect(B.CreateFCmpUNO(X, X), Y, X);
    Y = B.CreateSelect(B.CreateFCmpUNO(Y, Y), X, Y);
  }
  return B.CreateBinaryIntrinsic(Extreme, X, Y);
}

/// For the types below double, in which their product is exact. The sum is
/// rounded to odd, by the sign of the error that Knuth's two-sum recovers.
static Value *fusedMultiplyAdd(IRBuilderBase &B, CallInst &Call) {
  auto Operands = map_to_vector(
      Call.args(), [&](Value *X) { return B.CreateFPExt(X, B.getDoubleTy()); });
  Value *Product = B.CreateFMul(Operands[0], Operands[1]), *Term = Operands[2];
  Value *Sum = B.CreateFAdd(Product, Term);
  Value *TermTaken = B.CreateFSub(Sum, Product);
  Value *ProductLost = B.CreateFSub(Product, B.CreateFSub(Sum, TermTaken));
  Value *Error = B.CreateFAdd(ProductLost, B.CreateFSub(Term, TermTaken));

  Value *Bits = bitsOf(B, Sum);
  Value *IsTooLarge = B.CreateLShr(B.CreateXor(Bits, bitsOf(B, Error)), 63);
  Value *Odd = B.CreateOr(B.CreateSub(Bits, IsTooLarge), 1);
  Value *IsInexact =
      B.CreateFCmpONE(Error, ConstantFP::getZero(B.getDoubleTy()));
  return B.CreateFPTrunc(
      B.CreateBitCast(B.CreateSelect(IsInexact, Odd, Bits), B.getDoubleTy()),
      Call.getType());
}

static Value *fractionAndWhole(IRBuilderBase &B, Value *X) {
  Value *Whole = B.CreateUnaryIntrinsic(Intrinsic::trunc, X);
  // An infinity has no fraction, but less itself it is a NaN.
  Value *Difference = B.CreateFSub(X, Whole);
  Value *Fraction = B.CreateSelect(
      B.CreateFCmpOEQ(X, Whole), ConstantFP::getZero(X->getType()), Difference);
  return pairOf(B, withSignOf(B, Fraction, X), Whole);
}

/// Takes whole quarter turns out of \p X, which is exact, before multiplying by
/// pi, which is not.
static Value *sineAndCosineOfHalfTurns(IRBuilderBase &B, Value *X) {
  Type *T = X->getType();
  auto Number = [&](double N) { return ConstantFP::get(T, N); };
  // Returns how many times Step goes into Rest, and leaves the remainder there.
  Value *Rest = X;
  auto TakeOut = [&](double Step) {
    Value *Count = B.CreateUnaryIntrinsic(Intrinsic::roundeven,
                                          B.CreateFMul(Rest, Number(1 / Step)));
    Rest = B.CreateFSub(Rest, B.CreateFMul(Count, Number(Step)));
    return Count;
  };
  TakeOut(2);
  Value *Quarters =
      B.CreateIntrinsic(B.getInt32Ty(), Intrinsic::fptosi_sat, TakeOut(0.5));
  Value *Angle = B.CreateFMul(
      Rest, ConstantFP::get(T, "3.14159265358979323846264338327950288420"));
  Value *Sine = B.CreateUnaryIntrinsic(Intrinsic::sin, Angle);
  Value *Cosine = B.CreateUnaryIntrinsic(Intrinsic::cos, Angle);

  auto SineAfter = [&](Value *Turned, Value *Zero) {
    Value *Size =
        B.CreateSelect(B.CreateTrunc(Turned, B.getInt1Ty()), Cosine, Sine);
    Value *IsNegative = B.CreateIsNotNull(B.CreateAnd(Turned, 2));
    Value *Result = B.CreateSelect(IsNegative, B.CreateFNeg(Size), Size);
    return B.CreateSelect(B.CreateFCmpOEQ(Size, Number(0)), Zero, Result);
  };
  Value *First = SineAfter(Quarters, withSignOf(B, Number(0), X));
  return pairOf(B, First,
                SineAfter(B.CreateAdd(Quarters, B.getInt32(1)), Number(0)));
}

/// Out of range the result is arbitrary, but not poison.
static Value *roundToInteger(IRBuilderBase &B, CallInst &Call,
                             Intrinsic::ID Rounding) {
  return B.CreateIntrinsic(
      Call.getType(), Intrinsic::fptosi_sat,
      B.CreateUnaryIntrinsic(Rounding, Call.getArgOperand(0)));
}

/// The library's exponents are `int`.
static Value *withIntExponent(IRBuilderBase &B, IntrinsicInst &Call) {
  Value *X = Call.getArgOperand(0);
  Type *Int = B.getInt32Ty();
  if (Call.getIntrinsicID() == Intrinsic::frexp) {
    Type *Wanted = Call.getType()->getStructElementType(1);
    if (Wanted == Int)
      return nullptr;
    Value *Pair = B.CreateIntrinsic(Intrinsic::frexp, {X->getType(), Int}, X);
    Value *Fraction = B.CreateExtractValue(Pair, 0);
    return pairOf(B, Fraction,
                  B.CreateSExtOrTrunc(B.CreateExtractValue(Pair, 1), Wanted));
  }

  Value *Exponent = Call.getArgOperand(1);
  if (Exponent->getType() == Int)
    return nullptr;
  // No limit would leave the powers of a number close to one as they are.
  if (Call.getIntrinsicID() == Intrinsic::powi &&
      Exponent->getType()->getIntegerBitWidth() > 32) {
    Value *Magnitude = B.CreateUnaryIntrinsic(Intrinsic::fabs, X);
    Value *Power = B.CreateBinaryIntrinsic(
        Intrinsic::pow, Magnitude, B.CreateSIToFP(Exponent, X->getType()));
    Value *IsOdd = B.CreateTrunc(Exponent, B.getInt1Ty());
    return B.CreateSelect(IsOdd, withSignOf(B, Power, X), Power);
  }
  return B.CreateIntrinsic(X->getType(), Call.getIntrinsicID(),
                           {X, saturate(B, Exponent, 32, /*IsSigned=*/true)});
}

Value *StackVM::expandMath(IRBuilderBase &B, IntrinsicInst &Call) {
  Value *X = Call.getOperand(0);
  switch (Intrinsic::ID ID = Call.getIntrinsicID()) {
  case Intrinsic::minimum:
  case Intrinsic::maximum:
    return X->getType()->isFP128Ty()
               ? extreme(B, X, Call.getArgOperand(1), ID == Intrinsic::minimum)
               : nullptr;
  case Intrinsic::minimumnum:
    return extremeNumber(B, Call, Intrinsic::minimum);
  case Intrinsic::maximumnum:
    return extremeNumber(B, Call, Intrinsic::maximum);
  case Intrinsic::minnum:
  case Intrinsic::maxnum:
    if (!Call.hasNoNaNs() || X->getType()->isFP128Ty())
      return nullptr;
    return extremeNumber(B, Call,
                         ID == Intrinsic::minnum ? Intrinsic::minimum
                                                 : Intrinsic::maximum);
  case Intrinsic::fma:
    // wasi-libc's `fmaf` rounds twice, for want of a mode toward zero.
    // StackVM's own, in runtime/Libc, is this expansion, so it must not become
    // a call.
    return X->getType()->getScalarSizeInBits() < 64 ? fusedMultiplyAdd(B, Call)
                                                    : nullptr;
  case Intrinsic::roundeven:
    return X->getType()->isFP128Ty()
               ? B.CreateUnaryIntrinsic(Intrinsic::rint, X)
               : nullptr;
  case Intrinsic::canonicalize:
    return B.CreateFMul(X, ConstantFP::get(X->getType(), 1));
  case Intrinsic::modf:
    return fractionAndWhole(B, X);
  case Intrinsic::sincos: {
    Value *Sine = B.CreateUnaryIntrinsic(Intrinsic::sin, X);
    return pairOf(B, Sine, B.CreateUnaryIntrinsic(Intrinsic::cos, X));
  }
  case Intrinsic::sincospi:
    return sineAndCosineOfHalfTurns(B, X);
  case Intrinsic::lrint:
  case Intrinsic::llrint:
    return roundToInteger(B, Call, Intrinsic::rint);
  case Intrinsic::lround:
  case Intrinsic::llround:
    return roundToInteger(B, Call, Intrinsic::round);
  case Intrinsic::frexp:
  case Intrinsic::ldexp:
  case Intrinsic::powi:
    return withIntExponent(B, Call);
  default:
    return nullptr;
  }
}
