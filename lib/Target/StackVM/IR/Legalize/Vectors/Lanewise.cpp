/// \file
/// Operations in which each lane of the result comes from the same lane of the
/// operands. They are done on v128s if the machine can, and else lane by lane.

#include "IR/Legalize/Vectors/Splitter.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::StackVM;

static SmallVector<Value *, 4> inputsOf(Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  return SmallVector<Value *, 4>(Call ? Call->args() : I.operands());
}

/// What one lane of an operation that yields \p T yields.
static Type *laneResultOf(Type *T) {
  if (!T->isStructTy())
    return T->getScalarType();
  return StructType::get(
      T->getContext(),
      map_to_vector<2>(T->subtypes(), std::mem_fn(&Type::getScalarType)));
}

/// Whether \p I means the same on scalars.
static bool canUnroll(Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return isa<UnaryOperator, BinaryOperator, CastInst, CmpInst, SelectInst,
               GetElementPtrInst>(I);
  SmallVector<Type *, 4> Params, Overloads;
  for (Value *Input : Call->args())
    Params.push_back(Input->getType()->getScalarType());
  return isa<VectorType, StructType>(I.getType()) &&
         Intrinsic::getIntrinsicSignature(
             Call->getIntrinsicID(),
             FunctionType::get(laneResultOf(I.getType()), Params, false),
             Overloads);
}

/// Builds \p I again, on other operands.
Value *Splitter::repeat(Instruction &I, Type *T, ArrayRef<Value *> Operands) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return B.CreateIntrinsic(T, Call->getIntrinsicID(), Operands,
                             isa<FPMathOperator>(I) ? &I : nullptr);
  Instruction *Copy = I.clone();
  Copy->mutateType(T);
  for (auto [Use, Operand] : zip_equal(Copy->operands(), Operands))
    Use.set(Operand);
  return B.Insert(Copy);
}

void Splitter::unroll(Instruction &I) {
  Type *T = I.getType();
  SmallVector<Value *, 4> Inputs = inputsOf(I);
  SmallVector<Value *, 16> Lanes;
  unsigned Count = numLanes(T->isStructTy() ? T->getStructElementType(0) : T);
  for (unsigned Index = 0; Index != Count; ++Index)
    Lanes.push_back(
        repeat(I, laneResultOf(T), map_to_vector<4>(Inputs, [&](Value *Input) {
                 return laneOf(Input, Index);
               })));
  if (!T->isStructTy())
    return define(I, fromLanes(Lanes, Context.v128For(T)));

  Value *Result = PoisonValue::get(carrierFor(T));
  for (unsigned Index = 0; Index != T->getStructNumElements(); ++Index) {
    Type *Member = T->getStructElementType(Index);
    auto Members = map_to_vector<16>(
        Lanes, [&](Value *Lane) { return B.CreateExtractValue(Lane, Index); });
    Result = B.CreateInsertValue(
        Result, toCarrier(Member, fromLanes(Members, Context.v128For(Member))),
        Index);
  }
  define(I, {Result});
}

/// Repeats \p I for each piece. Scalar operands serve all pieces.
Pieces Splitter::onEachPiece(Instruction &I) {
  SmallVector<Value *, 4> Inputs = inputsOf(I);
  unsigned MaskBits =
      maskBitsFor(ArrayRef(Inputs).drop_front(isa<SelectInst>(I)));
  auto Operands = map_to_vector<3>(
      Inputs, [&](Value *Input) { return piecesOf(Input, MaskBits); });
  Pieces Result = piecesOf(PoisonValue::get(I.getType()), MaskBits);
  for (size_t Index = 0; Index != Result.size(); ++Index)
    Result[Index] = repeat(I, Result[Index]->getType(),
                           map_to_vector<3>(Operands, [&](const Pieces &Of) {
                             return Of[Of.size() == 1 ? 0 : Index];
                           }));
  return Result;
}

Pieces Splitter::splitFreeze(FreezeInst &I) {
  Value *Source = I.getOperand(0);
  Pieces Result = onEachPiece(I);
  // A poison lane may hold any bits, and now has to be true or false.
  if (isMask(I.getType()) && Context.v128For(I.getType()) &&
      !isa<CmpInst>(Source))
    for (Value *&Piece : Result)
      Piece = B.spreadLowBit(Piece);
  return Result;
}

Pieces Splitter::splitCompare(CmpInst &I) {
  unsigned MaskBits = maskBitsFor({I.getOperand(0), I.getOperand(1)});
  Pieces Result = piecesOf(I.getOperand(0), MaskBits);
  for (auto [Left, Right] : zip(Result, piecesOf(I.getOperand(1), MaskBits)))
    Left = B.compare(I.getPredicate(), Left, Right);
  return Result;
}

Pieces Splitter::splitSelect(SelectInst &I) {
  unsigned MaskBits = isMask(I.getType()) ? maskBitsFor(inputsOf(I)) : 0;
  Pieces Result = piecesOf(I.getTrueValue(), MaskBits);
  Pieces Others = piecesOf(I.getFalseValue(), MaskBits);
  Type *T = Result.front()->getType();
  Pieces Masks = piecesOf(I.getCondition(), T->getScalarSizeInBits());
  for (auto [Piece, Other, Mask] : zip_equal(Result, Others, Masks))
    Piece = B.CreateIntrinsic(T, Intrinsic::wasm_bitselect,
                              {Piece, Other, B.CreateBitCast(Mask, T)});
  return Result;
}

/// Skips what cannot change the amount by which lanes of \p Bits are shifted,
/// given that the machine takes it modulo \p Bits.
static Value *stripToAmount(Value *Amount, unsigned Bits) {
  constexpr unsigned MaxSteps = 4;
  for (unsigned Step = 0; Step != MaxSteps; ++Step) {
    Value *Inner = nullptr;
    const APInt *Mask = nullptr;
    bool KeepsLowBits =
        match(Amount, m_And(m_Value(Inner), m_APInt(Mask)))
            ? Mask->countr_one() >= Log2_32(Bits)
            : match(Amount, m_CombineOr(m_Trunc(m_Value(Inner)),
                                        m_ZExtOrSExt(m_Value(Inner))));
    if (KeepsLowBits && laneBits(Inner) >= 8)
      Amount = Inner;
    else if (Value *Scalar = getSplatValue(Amount))
      Amount = Scalar;
  }
  return Amount;
}

Pieces Splitter::splitShift(Instruction &I) {
  Value *Amount = stripToAmount(I.getOperand(1), laneBits(&I));
  if (auto *Splat = dyn_cast<ShuffleVectorInst>(Amount))
    if (int Lane = getSplatIndex(Splat->getShuffleMask()); Lane >= 0) {
      unsigned Count = numLanes(Splat->getOperand(0));
      Amount = laneOf(Splat->getOperand(Lane / Count), Lane % Count);
    }
  if (Amount->getType()->isVectorTy() || isMask(I.getType()))
    return {};
  Amount = B.CreateZExtOrTrunc(Amount, B.getInt32Ty());
  unsigned Opcode = I.getOpcode() == Instruction::Shl    ? G_STACKVM_SHL
                    : I.getOpcode() == Instruction::AShr ? G_STACKVM_SHR_S
                                                         : G_STACKVM_SHR_U;
  Pieces Result = piecesOf(I.getOperand(0));
  for (Value *&Piece : Result)
    Piece = B.op(Opcode, Piece->getType(), {Piece, Amount});
  return Result;
}

/// If \p V is a signed value clamped to the range [Least, Most], returns that.
static Value *clampedValue(Value *V, const APInt &Least, const APInt &Most) {
  Value *Inner = nullptr;
  auto Low = m_SpecificInt(Least), High = m_SpecificInt(Most);
  bool IsClamped =
      match(V, m_SMin(m_SMax(m_Value(Inner), Low), High)) ||
      match(V, m_SMax(m_SMin(m_Value(Inner), High), Low)) ||
      (Least.isZero() && match(V, m_UMin(m_SMax(m_Value(Inner), Low), High)));
  return IsClamped ? Inner : nullptr;
}

Pieces Splitter::splitResize(CastInst &I) {
  Value *Source = I.getOperand(0);
  unsigned Bits = Context.v128For(I.getType())->getScalarSizeInBits();
  bool IsSigned = isa<SExtInst>(I);
  Pieces Result = piecesOf(Source, Bits);
  if (isMask(I.getType())) {
    for (Value *&Piece : Result)
      Piece = B.spreadLowBit(Piece);
    return Result;
  }
  if (isMask(Source->getType()) && !IsSigned)
    for (Value *&Piece : Result)
      Piece = B.CreateSub(B.zeros(Piece->getType()), Piece);

  if (unsigned From = laneBits(Source); isa<TruncInst>(I) && From <= 32) {
    Value *Signed =
        clampedValue(Source, APInt::getSignedMinValue(Bits).sext(From),
                     APInt::getLowBitsSet(From, Bits - 1));
    Value *Unsigned = clampedValue(Source, APInt::getZero(From),
                                   APInt::getLowBitsSet(From, Bits));
    if (Signed || Unsigned)
      for (Result = piecesOf(Signed ? Signed : Unsigned); From > Bits;
           From /= 2)
        Result = B.saturate(Result, Signed || From > 2 * Bits);
  }
  return B.resize(Result, numLanes(&I), Bits, IsSigned);
}

/// Converts between doubles and lanes of 32 bits.
Pieces Splitter::splitConversion(Instruction &I) {
  struct Conversion {
    unsigned Opcode;
    Intrinsic::ID ID;
    unsigned Op;
    bool Widens;
  };
  static constexpr Conversion Conversions[] = {
      {Instruction::SIToFP, 0, G_STACKVM_CONVERT_LOW_S, true},
      {Instruction::UIToFP, 0, G_STACKVM_CONVERT_LOW_U, true},
      {Instruction::FPExt, 0, G_STACKVM_PROMOTE_LOW, true},
      {Instruction::FPTrunc, 0, G_STACKVM_DEMOTE_ZERO, false},
      {Instruction::FPToSI, 0, G_STACKVM_TRUNC_ZERO_S, false},
      {Instruction::FPToUI, 0, G_STACKVM_TRUNC_ZERO_U, false},
      {Instruction::Call, Intrinsic::fptosi_sat, G_STACKVM_TRUNC_ZERO_S, false},
      {Instruction::Call, Intrinsic::fptoui_sat, G_STACKVM_TRUNC_ZERO_U, false},
  };
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  Value *Source = I.getOperand(0);
  Type *To = Context.v128For(I.getType());
  for (auto [Opcode, ID, Op, Widens] : Conversions)
    if (Opcode == I.getOpcode() && (!Call || Call->getIntrinsicID() == ID) &&
        laneBits(Widens ? &I : Source) == 64 &&
        laneBits(Widens ? Source : &I) == 32)
      return Widens ? B.widen(piecesOf(Source), numLanes(&I), To, Op)
                    : B.narrow(piecesOf(Source), To, Op);
  return {};
}

/// Returns no pieces if the machine has no way.
Pieces Splitter::tryInV128s(Instruction &I) {
  if (isa<SelectInst>(I) && !I.getOperand(0)->getType()->isVectorTy())
    return onEachPiece(I);
  if (!Context.v128For(I.getType()) ||
      !Context.v128For(I.getOperand(0)->getType()))
    return {};
  if (Context.hasInstructionFor(I))
    return onEachPiece(I);
  if (auto *Compare = dyn_cast<CmpInst>(&I))
    return splitCompare(*Compare);
  if (auto *Select = dyn_cast<SelectInst>(&I))
    return splitSelect(*Select);
  if (I.isShift())
    return splitShift(I);
  if (isa<TruncInst, ZExtInst, SExtInst>(I))
    return splitResize(cast<CastInst>(I));
  return splitConversion(I);
}

void Splitter::splitLanewise(Instruction &I) {
  if (Pieces Result = tryInV128s(I); !Result.empty())
    return define(I, std::move(Result));
  if (canUnroll(I))
    return unroll(I);
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  refuse(I, "WebAssembly has no operation for " +
                (Call ? Call->getCalledFunction()->getName()
                      : StringRef(I.getOpcodeName())) +
                " on vectors");
}
