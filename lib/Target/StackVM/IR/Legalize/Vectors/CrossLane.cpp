/// \file
/// Intrinsics that move or combine lanes, as shuffles and lane-wise operations.

#include "IR/Legalize/Vectors/Rewrites.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::StackVM;

/// One step of the reduction \p ID.
static Value *combine(Intrinsic::ID ID, Value *X, Value *Y, Rewriter &B) {
  if (ID == Intrinsic::vector_reduce_fminimum)
    return B.CreateMinimum(X, Y);
  if (ID == Intrinsic::vector_reduce_fmaximum)
    return B.CreateMaximum(X, Y);
  unsigned Opcode = getArithmeticReductionInstruction(ID);
  if (!Instruction::isBinaryOp(Opcode))
    return B.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(ID), X, Y);
  return B.CreateBinOp(static_cast<Instruction::BinaryOps>(Opcode), X, Y);
}

static Value *reduceMask(Intrinsic::ID ID, Value *Mask, Rewriter &B) {
  Value *Bits = B.CreateBitCast(Mask, B.getIntNTy(numLanes(Mask)));
  switch (ID) {
  case Intrinsic::vector_reduce_add:
  case Intrinsic::vector_reduce_xor:
    return B.CreateTrunc(B.CreateUnaryIntrinsic(Intrinsic::ctpop, Bits),
                         B.getInt1Ty());
  case Intrinsic::vector_reduce_or:
  case Intrinsic::vector_reduce_umax:
  case Intrinsic::vector_reduce_smin:
    return B.CreateIsNotNull(Bits);
  default:
    return B.CreateICmpEQ(Bits, Constant::getAllOnesValue(Bits->getType()));
  }
}

static Value *reduce(IntrinsicInst &Call, Rewriter &B) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  Value *Vector = Call.getArgOperand(Call.arg_size() - 1);
  Value *Result = Call.arg_size() == 2 ? Call.getArgOperand(0) : nullptr;
  if (isMask(Vector->getType()) && B.Vectors.v128For(Vector->getType()))
    return reduceMask(ID, Vector, B);
  if (isa<FPMathOperator>(Call))
    B.setFastMathFlags(Call.getFastMathFlags());
  if (ID == Intrinsic::vector_reduce_add)
    Vector = sumPairs(Vector, 1, B);

  // Those with a start value take the lanes in order, unless told otherwise.
  if (!Result || Call.hasAllowReassoc())
    while (B.Vectors.v128For(Vector->getType()) && numLanes(Vector) % 2 == 0 &&
           numLanes(Vector) > 2) {
      unsigned Half = numLanes(Vector) / 2;
      Value *Low = B.slice(Vector, 0, Half);
      Vector = combine(ID, Low, B.slice(Vector, Half, Half), B);
    }
  for (unsigned I = 0; I != numLanes(Vector); ++I) {
    Value *Lane = B.CreateExtractElement(Vector, I);
    Result = Result ? combine(ID, Result, Lane, B) : Lane;
  }
  return Result;
}

/// Any lane of the input may be added to any lane of the result.
static Value *reducePartly(IntrinsicInst &Call, Rewriter &B) {
  Value *Result = Call.getArgOperand(0);
  unsigned Count = numLanes(Result);
  Value *Input = sumPairs(Call.getArgOperand(1), Count, B);
  for (unsigned First = 0; First != numLanes(Input); First += Count)
    Result =
        B.CreateBinOp(Call.getType()->isFPOrFPVectorTy() ? Instruction::FAdd
                                                         : Instruction::Add,
                      Result, B.slice(Input, First, Count));
  return Result;
}

static Value *insertSlice(Value *Whole, Value *Slice, unsigned First,
                          Rewriter &B) {
  unsigned Count = numLanes(Whole), Length = numLanes(Slice);
  SmallVector<int, 16> Mask = createSequentialMask(0, Count, 0);
  for (unsigned I = 0; I != Length; ++I)
    Mask[First + I] = static_cast<int>(Count + I);
  return B.CreateShuffleVector(
      Whole,
      B.CreateShuffleVector(Slice,
                            createSequentialMask(0, Length, Count - Length)),
      Mask);
}

static Value *deinterleave(IntrinsicInst &Call, Rewriter &B) {
  Value *Vector = Call.getArgOperand(0);
  unsigned Factor = Call.getType()->getStructNumElements();
  Value *Result = PoisonValue::get(Call.getType());
  for (unsigned I = 0; I != Factor; ++I)
    Result = B.CreateInsertValue(
        Result,
        B.CreateShuffleVector(
            Vector, createStrideMask(I, Factor, numLanes(Vector) / Factor)),
        I);
  return Result;
}

static Value *shuffleBytes(IntrinsicInst &Call, Rewriter &B) {
  // An index that names no lane stands for the first.
  SmallVector<int, 16> Mask;
  for (Value *Index : drop_begin(Call.args(), 2)) {
    auto *Known = dyn_cast<ConstantInt>(Index);
    Mask.push_back(Known && Known->getValue().ult(32)
                       ? static_cast<int>(Known->getZExtValue())
                       : 0);
  }
  return B.CreateShuffleVector(Call.getOperand(0), Call.getOperand(1), Mask);
}

static Constant *laneNumbers(Type *Lane, unsigned Count) {
  SmallVector<Constant *, 16> Numbers;
  for (unsigned I = 0; I != Count; ++I)
    Numbers.push_back(ConstantInt::get(
        Lane, APInt(32, I).zextOrTrunc(Lane->getIntegerBitWidth())));
  return ConstantVector::get(Numbers);
}

Value *StackVM::lanesBelow(Value *Limit, unsigned Count, Rewriter &B) {
  Type *Wide = B.getIntNTy(std::max(32U, laneBits(Limit)));
  Limit = B.CreateBinaryIntrinsic(Intrinsic::umin, B.CreateZExt(Limit, Wide),
                                  ConstantInt::get(Wide, Count));
  return B.CreateICmpULT(
      laneNumbers(B.getInt32Ty(), Count),
      B.CreateVectorSplat(Count, B.CreateTrunc(Limit, B.getInt32Ty())));
}

/// The lanes that can be accessed at once, given how far two pointers are
/// apart.
static Value *independentLanes(IntrinsicInst &Call, Rewriter &B) {
  Type *T = B.getInt64Ty();
  Value *First = B.CreatePtrToInt(Call.getOperand(0), T);
  Value *Distance = B.CreateSub(B.CreatePtrToInt(Call.getOperand(1), T), First);
  if (Call.getIntrinsicID() == Intrinsic::loop_dependence_raw_mask)
    Distance = B.CreateBinaryIntrinsic(Intrinsic::abs, Distance, B.getFalse());
  Distance = B.CreateSDiv(Distance, Call.getOperand(2));
  Value *Limit = B.CreateSelect(B.CreateICmpSGT(Distance, B.getInt64(0)),
                                Distance, Constant::getAllOnesValue(T));
  return lanesBelow(Limit, numLanes(&Call), B);
}

static Value *matchAny(IntrinsicInst &Call, Rewriter &B) {
  Value *Vector = Call.getOperand(0), *Wanted = Call.getOperand(1);
  Value *Found = Constant::getNullValue(Call.getType());
  for (unsigned I = 0; I != numLanes(Wanted); ++I) {
    Value *Lane = B.CreateExtractElement(Wanted, I);
    Found = B.CreateOr(
        B.CreateICmpEQ(Vector, B.CreateVectorSplat(numLanes(Vector), Lane)),
        Found);
  }
  return B.CreateAnd(Found, Call.getOperand(2));
}

Value *StackVM::countLeadingZeroLanes(Value *Vector, Type *Result,
                                      Rewriter &B) {
  Value *Bits =
      B.CreateBitCast(B.CreateIsNotNull(Vector), B.getIntNTy(numLanes(Vector)));
  return B.CreateZExtOrTrunc(
      B.CreateBinaryIntrinsic(Intrinsic::cttz, Bits, B.getFalse()), Result);
}

Value *StackVM::expandCrossLane(IntrinsicInst &Call, Rewriter &B) {
  auto Arg = [&](unsigned I) { return Call.getArgOperand(I); };
  auto Immediate = [&](unsigned I) {
    return static_cast<unsigned>(cast<ConstantInt>(Arg(I))->getZExtValue());
  };
  StringRef Name = Call.getCalledFunction()->getName();
  if (Name.starts_with("llvm.vector.reduce."))
    return reduce(Call, B);
  if (Name.starts_with("llvm.vector.deinterleave"))
    return deinterleave(Call, B);
  if (Name.starts_with("llvm.vector.interleave"))
    return B.CreateShuffleVector(
        concatenateVectors(B, SmallVector<Value *, 8>(Call.args())),
        createInterleaveMask(numLanes(Arg(0)), Call.arg_size()));

  switch (Call.getIntrinsicID()) {
  case Intrinsic::vector_partial_reduce_add:
  case Intrinsic::vector_partial_reduce_fadd:
    return reducePartly(Call, B);
  case Intrinsic::vector_reverse:
    return B.CreateVectorReverse(Arg(0));
  case Intrinsic::vector_splice_left:
  case Intrinsic::vector_splice_right: {
    unsigned Count = numLanes(&Call), Offset = std::min(Immediate(2), Count);
    bool IsLeft = Call.getIntrinsicID() == Intrinsic::vector_splice_left;
    return B.CreateShuffleVector(
        Arg(0), Arg(1),
        createSequentialMask(IsLeft ? Offset : Count - Offset, Count, 0));
  }
  case Intrinsic::vector_extract:
    return B.slice(Arg(0), Immediate(1), numLanes(&Call));
  case Intrinsic::vector_insert:
    return insertSlice(Arg(0), Arg(1), Immediate(2), B);
  case Intrinsic::wasm_shuffle:
    return shuffleBytes(Call, B);
  case Intrinsic::stepvector:
    return laneNumbers(Call.getType()->getScalarType(), numLanes(&Call));
  case Intrinsic::get_active_lane_mask:
    return lanesBelow(
        B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Arg(1), Arg(0)),
        numLanes(&Call), B);
  case Intrinsic::loop_dependence_raw_mask:
  case Intrinsic::loop_dependence_war_mask:
    return independentLanes(Call, B);
  case Intrinsic::experimental_vector_match:
    return matchAny(Call, B);
  case Intrinsic::experimental_cttz_elts:
    return countLeadingZeroLanes(Arg(0), Call.getType(), B);
  case Intrinsic::fake_use:
    return &Call;
  default:
    return nullptr;
  }
}
