/// \file
/// Lane-wise operations that the machine lacks, as formulas of those it has.
/// Whatever has no formula here is done lane by lane.

#include "IR/Legalize/Vectors/Rewrites.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::StackVM;

static Type *integersLike(Value *V, unsigned Bits) {
  return FixedVectorType::get(Type::getIntNTy(V->getContext(), Bits),
                              numLanes(V));
}

/// The narrowest integers that the machine converts to or from \p Float.
static unsigned convertibleBits(Value *Float) {
  return std::min(laneBits(Float), 32U);
}

static Value *reverseBytes(Value *V, Rewriter &B) {
  unsigned Size = laneBits(V) / 8, Count = Size * numLanes(V);
  SmallVector<int, 16> Mask;
  for (unsigned I = 0; I != Count; ++I)
    Mask.push_back(static_cast<int>(I ^ (Size - 1)));
  Value *Bytes = B.CreateBitCast(V, FixedVectorType::get(B.getInt8Ty(), Count));
  return B.CreateBitCast(B.CreateShuffleVector(Bytes, Mask), V->getType());
}

/// Counts in each byte, and adds the counts in pairs.
static Value *countOnes(Value *V, Rewriter &B) {
  unsigned Bits = laneBits(V);
  Value *Counts = B.CreateUnaryIntrinsic(
      Intrinsic::ctpop,
      B.CreateBitCast(
          V, FixedVectorType::get(B.getInt8Ty(), Bits / 8 * numLanes(V))));
  while (laneBits(Counts) != Bits)
    Counts = B.onEachV128(Intrinsic::wasm_extadd_pairwise_unsigned,
                          B.getIntNTy(2 * laneBits(Counts)), Counts);
  return Counts;
}

/// Swaps the nibbles of each byte, then the pairs of bits, then the bits.
static Value *reverseBits(Value *V, Rewriter &B) {
  Type *T = V->getType();
  if (laneBits(V) > 8)
    V = reverseBytes(V, B);
  for (auto [Step, Low] : {std::pair(4, 0x0F), {2, 0x33}, {1, 0x55}}) {
    APInt Mask = APInt::getSplat(laneBits(V), APInt(8, Low));
    Value *Up = B.CreateShl(B.CreateAnd(V, ConstantInt::get(T, Mask)), Step);
    V = B.CreateOr(Up, B.CreateAnd(B.CreateLShr(V, Step), Mask));
  }
  return V;
}

/// Turns the zeros at one end into the only ones, and counts those.
static Value *countZeros(Value *V, bool AreLeading, Rewriter &B) {
  if (AreLeading) {
    for (unsigned Step = 1; Step != laneBits(V); Step *= 2)
      V = B.CreateOr(V, B.CreateLShr(V, Step));
    return B.CreateUnaryIntrinsic(Intrinsic::ctpop, B.CreateNot(V));
  }
  Value *Below = B.CreateAdd(V, Constant::getAllOnesValue(V->getType()));
  return B.CreateUnaryIntrinsic(Intrinsic::ctpop,
                                B.CreateAnd(Below, B.CreateNot(V)));
}

static Value *compareThreeWays(CmpIntrinsic &Call, Rewriter &B) {
  auto Test = [&](CmpInst::Predicate P) {
    return B.CreateSExt(B.CreateICmp(P, Call.getLHS(), Call.getRHS()),
                        Call.getType());
  };
  Value *Less = Test(Call.getLTPredicate());
  return B.CreateSub(Less, Test(Call.getGTPredicate()));
}

static Value *funnelShift(IntrinsicInst &Call, Rewriter &B) {
  Value *High = Call.getOperand(0), *Low = Call.getOperand(1);
  bool IsLeft = Call.getIntrinsicID() == Intrinsic::fshl;
  unsigned Bits = laneBits(High);
  Value *Amount = getSplatValue(Call.getOperand(2));
  if (!Amount)
    return nullptr;
  auto Splat = [&](Value *Scalar) {
    return B.CreateVectorSplat(numLanes(High), B.CreateAnd(Scalar, Bits - 1));
  };
  // A shift by the whole width would be poison, so one bit goes separately.
  Value *Rest = B.CreateNeg(Amount);
  if (High != Low && !match(Amount, m_CheckedInt([&](const APInt &Known) {
                              return Known.urem(Bits) != 0;
                            }))) {
    Rest = B.CreateNot(Amount);
    (IsLeft ? Low : High) =
        IsLeft ? B.CreateLShr(Low, 1) : B.CreateShl(High, 1);
  }
  High = B.CreateShl(High, Splat(IsLeft ? Amount : Rest));
  return B.CreateOr(High, B.CreateLShr(Low, Splat(IsLeft ? Rest : Amount)));
}

static Value *saturate(SaturatingInst &Call, Rewriter &B) {
  Value *X = Call.getLHS(), *Y = Call.getRHS();
  bool Adds = Call.getBinaryOp() == Instruction::Add;
  if (!Call.isSigned())
    return Adds
               ? B.CreateAdd(B.CreateBinaryIntrinsic(Intrinsic::umin, X,
                                                     B.CreateNot(Y)),
                             Y)
               : B.CreateSub(B.CreateBinaryIntrinsic(Intrinsic::umax, X, Y), Y);

  // It has overflowed if it has moved from X the other way than Y says.
  Value *Wrapped = B.CreateBinOp(Call.getBinaryOp(), X, Y);
  Value *Down = Adds ? B.CreateIsNeg(Y)
                     : B.CreateICmpSGT(Y, Constant::getNullValue(Y->getType()));
  Value *Overflows = B.CreateXor(Down, B.CreateICmpSLT(Wrapped, X));
  Value *Limit = B.CreateXor(
      B.CreateAShr(Wrapped, laneBits(X) - 1),
      ConstantInt::get(X->getType(), APInt::getSignMask(laneBits(X))));
  return B.CreateSelect(Overflows, Limit, Wrapped);
}

/// The machine's minimum and maximum yield a NaN if either operand is one.
static Value *extremeNumber(IntrinsicInst &Call, Intrinsic::ID ID,
                            Rewriter &B) {
  Value *X = Call.getOperand(0), *Y = Call.getOperand(1);
  if (!Call.hasNoNaNs()) {
    X = B.CreateSelect(B.CreateFCmpOEQ(X, X), X, Y);
    Y = B.CreateSelect(B.CreateFCmpOEQ(Y, Y), Y, X);
  }
  return B.CreateBinaryIntrinsic(ID, X, Y);
}

static Value *copySign(Value *Magnitude, Value *Sign, Rewriter &B) {
  Type *T = integersLike(Sign, laneBits(Sign));
  APInt Bit = APInt::getSignMask(laneBits(Sign));
  Value *Rest = B.CreateAnd(B.CreateBitCast(Magnitude, T), ~Bit);
  return B.CreateBitCast(
      B.CreateOr(Rest, B.CreateAnd(B.CreateBitCast(Sign, T), Bit)),
      Sign->getType());
}

static Value *convertWithSaturation(IntrinsicInst &Call, Rewriter &B) {
  Value *Float = Call.getOperand(0);
  unsigned Bits = laneBits(&Call), Wide = convertibleBits(Float);
  if (!B.Vectors.v128For(Float->getType()) || Bits >= Wide)
    return nullptr;
  Type *T = integersLike(Float, Wide);
  bool IsSigned = Call.getIntrinsicID() == Intrinsic::fptosi_sat;
  APInt Most = APInt::getLowBitsSet(Wide, Bits - IsSigned);
  Value *Result = B.CreateIntrinsic(T, Intrinsic::fptosi_sat, Float);
  Result = B.CreateBinaryIntrinsic(Intrinsic::smin, Result,
                                   ConstantInt::get(T, Most));
  Result = B.CreateBinaryIntrinsic(
      Intrinsic::smax, Result,
      ConstantInt::get(T, IsSigned ? ~Most : APInt::getZero(Wide)));
  return B.CreateTrunc(Result, Call.getType());
}

static Value *emulateIntrinsic(IntrinsicInst &Call, Rewriter &B) {
  if (isMask(Call.getType()))
    return nullptr;
  if (auto *Extreme = dyn_cast<MinMaxIntrinsic>(&Call))
    return B.CreateSelect(B.CreateICmp(Extreme->getPredicate(),
                                       Extreme->getLHS(), Extreme->getRHS()),
                          Extreme->getLHS(), Extreme->getRHS());
  if (auto *Saturating = dyn_cast<SaturatingInst>(&Call))
    return saturate(*Saturating, B);
  if (auto *Comparison = dyn_cast<CmpIntrinsic>(&Call))
    return compareThreeWays(*Comparison, B);

  Value *X = Call.getOperand(0);
  switch (Call.getIntrinsicID()) {
  case Intrinsic::bswap:
    return reverseBytes(X, B);
  case Intrinsic::bitreverse:
    return reverseBits(X, B);
  case Intrinsic::ctlz:
    return laneBits(X) > 16 ? nullptr : countZeros(X, /*AreLeading=*/true, B);
  case Intrinsic::cttz:
    return laneBits(X) > 32 ? nullptr : countZeros(X, /*AreLeading=*/false, B);
  case Intrinsic::ctpop:
    return laneBits(X) == 64 ? nullptr : countOnes(X, B);
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return funnelShift(Call, B);
  case Intrinsic::minnum:
  case Intrinsic::minimumnum:
    return extremeNumber(Call, Intrinsic::minimum, B);
  case Intrinsic::maxnum:
  case Intrinsic::maximumnum:
    return extremeNumber(Call, Intrinsic::maximum, B);
  case Intrinsic::copysign:
    return copySign(X, Call.getOperand(1), B);
  case Intrinsic::fmuladd:
    if (B.Vectors.ST.hasRelaxedSIMD())
      return B.onEachV128(Intrinsic::wasm_relaxed_madd,
                          X->getType()->getScalarType(),
                          {X, Call.getOperand(1), Call.getOperand(2)});
    return B.CreateFAdd(B.CreateFMul(X, Call.getOperand(1)),
                        Call.getOperand(2));
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return convertWithSaturation(Call, B);
  default:
    return nullptr;
  }
}

static Value *multiply(Value *X, Value *Y, Rewriter &B) {
  if (isMask(X->getType()))
    return B.CreateAnd(X, Y);
  Type *Wide = integersLike(X, 16);
  Value *WideX = B.CreateZExt(X, Wide);
  return B.CreateTrunc(B.CreateMul(WideX, B.CreateZExt(Y, Wide)), X->getType());
}

Value *StackVM::emulate(Instruction &I, Rewriter &B) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return emulateIntrinsic(*Call, B);
  if (!isa<BinaryOperator, CastInst>(I))
    return nullptr;

  Value *X = I.getOperand(0);
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub: // Only masks lack these.
    return B.CreateXor(X, I.getOperand(1));
  case Instruction::Mul: // Masks and bytes.
    return multiply(X, I.getOperand(1), B);
  case Instruction::Shl:
    // The machine shifts all lanes alike.
    if (Value *Amounts = I.getOperand(1);
        isa<ConstantDataVector>(Amounts) && !getSplatValue(Amounts))
      return B.CreateMul(
          X, B.CreateShl(ConstantInt::get(I.getType(), 1), Amounts));
    return nullptr;
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    if (laneBits(X) >= convertibleBits(&I))
      return nullptr;
    return B.CreateSIToFP(B.CreateIntCast(X,
                                          integersLike(X, convertibleBits(&I)),
                                          isa<SIToFPInst>(I)),
                          I.getType());
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    if (!B.Vectors.v128For(X->getType()) || laneBits(&I) >= convertibleBits(X))
      return nullptr;
    return B.CreateTrunc(B.CreateFPToSI(X, integersLike(X, convertibleBits(X))),
                         I.getType());
  default:
    return nullptr;
  }
}
