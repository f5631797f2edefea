/// \file
/// The integer operations that need a loop or a wider type.

#include "IR/Legalize/Scalars/Scalars.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Written out, a product takes code by the square of its width.
constexpr unsigned MaxUnrolledProductBits = 256;

namespace {

/// While one of these lives, its builder is in a loop that runs Count times.
class CountedLoop {
public:
  CountedLoop(IRBuilderBase &B, Value *Count)
      : B(B), Exit(&*B.GetInsertPoint()) {
    auto [Body, Counter] =
        SplitBlockAndInsertSimpleForLoop(Count, Exit->getIterator());
    Index = cast<PHINode>(Counter);
    B.SetInsertPoint(Body);
  }
  ~CountedLoop() { B.SetInsertPoint(Exit); }

  Value *index() const { return Index; }

  /// A variable that starts as \p Initial. Each round must assign() it.
  PHINode *variable(Value *Initial) const {
    PHINode *Phi =
        PHINode::Create(Initial->getType(), 2, "", Index->getIterator());
    Phi->addIncoming(Initial, Index->getIncomingBlock(0));
    return Phi;
  }
  Value *assign(PHINode *Variable, Value *Next) const {
    Variable->addIncoming(Next, Index->getIncomingBlock(1));
    return Next;
  }

private:
  IRBuilderBase &B;
  Instruction *Exit;
  PHINode *Index;
};

} // namespace

Value *StackVM::saturate(IRBuilderBase &B, Value *X, unsigned Bits,
                         bool IsSigned) {
  unsigned Width = X->getType()->getIntegerBitWidth();
  auto Limit = [&](Intrinsic::ID ID, const APInt &Bound) {
    X = B.CreateBinaryIntrinsic(ID, X, B.getInt(Bound));
  };
  if (Width > Bits && IsSigned) {
    Limit(Intrinsic::smin, APInt::getSignedMaxValue(Bits).sext(Width));
    Limit(Intrinsic::smax, APInt::getSignedMinValue(Bits).sext(Width));
  } else if (Width > Bits) {
    Limit(Intrinsic::umin, APInt::getLowBitsSet(Width, Bits));
  }
  return B.CreateIntCast(X, B.getIntNTy(Bits), IsSigned);
}

/// Long multiplication in the frame, with digits of 32 bits.
static Value *multiplyInMemory(IRBuilderBase &B, Value *X, Value *Y) {
  unsigned NumDigits = divideCeil(X->getType()->getIntegerBitWidth(), 32U);
  Type *Whole = B.getIntNTy(32 * NumDigits), *Digit = B.getInt32Ty();
  auto Spill = [&](Value *V) {
    AllocaInst *Slot = createSlot(B, Whole);
    B.CreateLifetimeStart(Slot);
    B.CreateStore(B.CreateZExt(V, Whole), Slot);
    return Slot;
  };
  auto Read = [&](Value *Slot, Value *Index) {
    Value *Address = B.CreateInBoundsGEP(Digit, Slot, Index);
    return B.CreateZExt(B.CreateLoad(Digit, Address), B.getInt64Ty());
  };
  Value *Left = Spill(X), *Right = Spill(Y);
  Value *Product = Spill(Constant::getNullValue(Whole));
  {
    CountedLoop Rows(B, B.getInt32(NumDigits));
    Value *Factor = Read(Left, Rows.index());
    CountedLoop Columns(B, B.CreateSub(B.getInt32(NumDigits), Rows.index()));
    PHINode *Carry = Columns.variable(B.getInt64(0));
    Value *Place = B.CreateAdd(Rows.index(), Columns.index());
    Value *Sum = B.CreateMul(Factor, Read(Right, Columns.index()));
    Sum = B.CreateAdd(B.CreateAdd(Sum, Read(Product, Place)), Carry);
    Columns.assign(Carry, B.CreateLShr(Sum, 32));
    Value *Address = B.CreateInBoundsGEP(Digit, Product, Place);
    B.CreateStore(B.CreateTrunc(Sum, Digit), Address);
  }
  Value *Result = B.CreateTrunc(B.CreateLoad(Whole, Product), X->getType());
  for (Value *Slot : {Left, Right, Product})
    B.CreateLifetimeEnd(Slot);
  return Result;
}

static Value *multiplyWithoutCarries(IRBuilderBase &B, Value *X, Value *Y) {
  Type *T = X->getType();
  if (T->isIntegerTy(1))
    return B.CreateAnd(X, Y);
  Value *Zero = Constant::getNullValue(T);
  CountedLoop Bits(B, B.getInt32(T->getIntegerBitWidth()));
  PHINode *Left = Bits.variable(X), *Right = Bits.variable(Y),
          *Product = Bits.variable(Zero);
  Bits.assign(Left, B.CreateShl(Left, 1));
  Bits.assign(Right, B.CreateLShr(Right, 1));
  Value *Term = B.CreateSelect(B.CreateTrunc(Right, B.getInt1Ty()), Left, Zero);
  return Bits.assign(Product, B.CreateXor(Product, Term));
}

/// The first two operands of \p Call at twice their width.
static std::pair<Value *, Value *> doubled(IRBuilderBase &B, CallInst &Call,
                                           bool IsSigned) {
  Type *Wide = Call.getArgOperand(0)->getType()->getExtendedType();
  return {B.CreateIntCast(Call.getArgOperand(0), Wide, IsSigned),
          B.CreateIntCast(Call.getArgOperand(1), Wide, IsSigned)};
}

static Value *multiplyWithOverflow(IRBuilderBase &B, WithOverflowInst &Call) {
  auto [X, Y] = doubled(B, Call, Call.isSigned());
  Value *Exact = B.CreateMul(X, Y);
  Value *Product = B.CreateTrunc(Exact, Call.getLHS()->getType());
  Value *Overflows = B.CreateICmpNE(
      B.CreateIntCast(Product, Exact->getType(), Call.isSigned()), Exact);
  return B.CreateInsertValue(
      B.CreateInsertValue(PoisonValue::get(Call.getType()), Product, 0),
      Overflows, 1);
}

namespace {

struct FixedPointOperation {
  Intrinsic::ID ID;
  bool IsSigned, Divides, Saturates;
};

} // namespace

constexpr FixedPointOperation FixedPointOperations[] = {
    {Intrinsic::umul_fix, false, false, false},
    {Intrinsic::umul_fix_sat, false, false, true},
    {Intrinsic::udiv_fix, false, true, false},
    {Intrinsic::udiv_fix_sat, false, true, true},
    {Intrinsic::smul_fix, true, false, false},
    {Intrinsic::smul_fix_sat, true, false, true},
    {Intrinsic::sdiv_fix, true, true, false},
    {Intrinsic::sdiv_fix_sat, true, true, true},
};

/// Rounds down, as LLVM's other targets do.
static Value *expandFixedPoint(IRBuilderBase &B, IntrinsicInst &Call,
                               FixedPointOperation Operation) {
  auto [X, Y] = doubled(B, Call, Operation.IsSigned);
  uint64_t Scale = cast<ConstantInt>(Call.getArgOperand(2))->getZExtValue();
  Value *Result;
  if (!Operation.Divides) {
    Result = B.CreateMul(X, Y);
    Result = Operation.IsSigned ? B.CreateAShr(Result, Scale)
                                : B.CreateLShr(Result, Scale);
  } else if (X = B.CreateShl(X, Scale); !Operation.IsSigned) {
    Result = B.CreateUDiv(X, Y);
  } else {
    Result = B.CreateSDiv(X, Y);
    Value *IsInexact = B.CreateICmpNE(B.CreateMul(Result, Y), X);
    Value *WentUp = B.CreateAnd(IsInexact, B.CreateIsNeg(B.CreateXor(X, Y)));
    Result = B.CreateSub(Result, B.CreateZExt(WentUp, X->getType()));
  }
  return Operation.Saturates
             ? saturate(B, Result, Call.getType()->getIntegerBitWidth(),
                        Operation.IsSigned)
             : B.CreateTrunc(Result, Call.getType());
}

/// The amount counts modulo the width, which may take a wide division.
static Value *expandFunnelShift(IRBuilderBase &B, IntrinsicInst &Call) {
  Type *T = Call.getType();
  unsigned Bits = T->getIntegerBitWidth();
  if (!isBeyondRuntime(T) || has_single_bit(Bits))
    return nullptr;
  Value *High = Call.getArgOperand(0), *Low = Call.getArgOperand(1);
  Value *Amount =
      B.CreateURem(Call.getArgOperand(2), ConstantInt::get(T, Bits));
  // The other operand moves in two steps, since a whole width is too far.
  Value *Rest = B.CreateSub(ConstantInt::get(T, Bits - 1), Amount);
  bool IsLeft = Call.getIntrinsicID() == Intrinsic::fshl;
  High = IsLeft ? B.CreateShl(High, Amount)
                : B.CreateShl(B.CreateShl(High, 1), Rest);
  Low = IsLeft ? B.CreateLShr(B.CreateLShr(Low, 1), Rest)
               : B.CreateLShr(Low, Amount);
  return B.CreateOr(High, Low);
}

Value *StackVM::expandInteger(IRBuilderBase &B, Instruction &I) {
  if (I.getOpcode() == Instruction::Mul &&
      I.getType()->getIntegerBitWidth() > MaxUnrolledProductBits)
    return multiplyInMemory(B, I.getOperand(0), I.getOperand(1));
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return nullptr;

  switch (Call->getIntrinsicID()) {
  case Intrinsic::clmul:
    return multiplyWithoutCarries(B, I.getOperand(0), I.getOperand(1));
  case Intrinsic::smul_with_overflow:
  case Intrinsic::umul_with_overflow:
    return isBeyondRuntime(I.getOperand(0)->getType())
               ? multiplyWithOverflow(B, cast<WithOverflowInst>(I))
               : nullptr;
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return expandFunnelShift(B, *Call);
  default:
    for (FixedPointOperation Operation : FixedPointOperations)
      if (Operation.ID == Call->getIntrinsicID())
        return expandFixedPoint(B, *Call, Operation);
    return nullptr;
  }
}
