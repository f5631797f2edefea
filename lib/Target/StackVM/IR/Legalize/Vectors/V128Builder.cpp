#include "IR/Legalize/Vectors/V128Builder.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::StackVM;

V128Builder::V128Builder(Module &M)
    : IRBuilder(M.getContext(), ConstantFolder(),
                IRBuilderCallbackInserter(
                    [this](Instruction *I) { Built.push_back(I); })),
      M(M) {}

void V128Builder::eraseUnused() {
  while (!Built.empty())
    if (Instruction *I = Built.pop_back_val(); isInstructionTriviallyDead(I))
      I->eraseFromParent();
}

Value *V128Builder::op(unsigned Opcode, Type *Result,
                       ArrayRef<Value *> Operands) {
  FunctionType *T = FunctionType::get(
      Result, map_to_vector<3>(Operands, std::mem_fn(&Value::getType)), false);
  Function *&Callee = Declarations[{Opcode, T}];
  if (!Callee)
    Callee = declareVectorOp(M, Opcode, T);
  return CreateCall(Callee, Operands);
}

Value *V128Builder::constant(Type *T, const APInt &Bits) {
  return op(G_STACKVM_CONSTANT, T,
            {getInt(Bits.trunc(64)), getInt(Bits.extractBits(64, 64))});
}

static Value *operand(Value *Op, unsigned Index) {
  return cast<CallInst>(Op)->getArgOperand(Index);
}

static bool isZeros(Value *Vector) {
  return vectorOpOf(Vector) == G_STACKVM_CONSTANT &&
         cast<ConstantInt>(operand(Vector, 0))->isZero() &&
         cast<ConstantInt>(operand(Vector, 1))->isZero();
}

/// The bits of a scalar that `v128.const` can hold.
static std::optional<APInt> literalOf(const Value *Scalar) {
  if (const auto *Integer = dyn_cast<ConstantInt>(Scalar))
    return Integer->getValue();
  if (const auto *Float = dyn_cast<ConstantFP>(Scalar))
    return Float->getValue().bitcastToAPInt();
  if (isa<UndefValue>(Scalar))
    return APInt::getZero(laneBits(Scalar));
  return std::nullopt;
}

Value *V128Builder::build(Type *T, ArrayRef<Value *> Lanes) {
  // Start from the literals or from a splat, whichever leaves fewer to replace.
  APInt Literals = APInt::getZero(128);
  Value *Common = nullptr;
  ptrdiff_t NumLiterals = 0, NumCommon = 0;
  for (auto [I, Lane] : enumerate(Lanes)) {
    if (std::optional<APInt> Bits = literalOf(Lane)) {
      Literals.insertBits(*Bits, I * Bits->getBitWidth());
      NumLiterals += !isa<UndefValue>(Lane);
    } else if (count(Lanes, Lane) > NumCommon) {
      Common = Lane;
      NumCommon = count(Lanes, Lane);
    }
  }
  bool IsSplat = NumCommon > NumLiterals;
  Value *Result =
      IsSplat ? op(G_STACKVM_SPLAT, T, Common) : constant(T, Literals);
  for (auto [I, Lane] : enumerate(Lanes))
    if (IsSplat ? Lane != Common && !isa<UndefValue>(Lane) : !literalOf(Lane))
      Result = withLane(Result, I, Lane);
  return Result;
}

/// The scalar that was put in a lane, or null.
static Value *knownLane(Value *Vector, unsigned Index) {
  for (unsigned Step = 0; Step != 16; ++Step, Vector = operand(Vector, 0)) {
    std::optional<unsigned> Opcode = vectorOpOf(Vector);
    if (Opcode == G_STACKVM_SPLAT)
      return operand(Vector, 0);
    if (Opcode != G_STACKVM_REPLACE_LANE)
      break;
    if (cast<ConstantInt>(operand(Vector, 1))->equalsInt(Index))
      return operand(Vector, 2);
  }
  return nullptr;
}

/// Looks through one shuffle for where \p P comes from.
static Pick originOf(Pick P) {
  const auto *Shuffle = dyn_cast<ShuffleVectorInst>(P.Vector);
  if (!Shuffle || Shuffle->getMaskValue(P.Lane) < 0)
    return P;
  unsigned From = Shuffle->getMaskValue(P.Lane), Count = numLanes(Shuffle);
  return {Shuffle->getOperand(From / Count), From % Count};
}

Value *V128Builder::lane(Value *Vector, unsigned Index) {
  auto [Source, Lane] = originOf({Vector, Index});
  if (Value *Known = knownLane(Source, Lane))
    return Known;
  return op(G_STACKVM_EXTRACT_LANE, Source->getType()->getScalarType(),
            {Source, getInt32(Lane)});
}

Value *V128Builder::withLane(Value *Vector, unsigned Index, Value *Scalar) {
  if (isa<PoisonValue>(Vector))
    return op(G_STACKVM_SPLAT, Vector->getType(), Scalar);
  if (knownLane(Vector, Index) == Scalar)
    return Vector;
  return op(G_STACKVM_REPLACE_LANE, Vector->getType(),
            {Vector, getInt32(Index), Scalar});
}

static bool isFree(Pick P) { return !P.Vector || isa<PoisonValue>(P.Vector); }

/// Whether \p P is in place in \p Vector already.
static bool isInPlace(Pick P, unsigned Index, Value *Vector) {
  if (isFree(P) || (P.Vector == Vector && P.Lane == Index))
    return true;
  // wasm_simd128.h spells out the zeros that these leave in their high half.
  return Index >= 2 && isZeros(P.Vector) &&
         is_contained({G_STACKVM_TRUNC_ZERO_S, G_STACKVM_TRUNC_ZERO_U,
                       G_STACKVM_DEMOTE_ZERO},
                      vectorOpOf(Vector));
}

Value *V128Builder::shuffle(Type *T, ArrayRef<Pick> Picks) {
  SmallVector<Value *, 4> Sources;
  SmallVector<Value *, 16> Scalars;
  for (auto [Vector, Lane] : Picks)
    if (!isFree({Vector, Lane})) {
      Scalars.push_back(knownLane(Vector, Lane));
      if (!is_contained(Sources, Vector))
        Sources.push_back(Vector);
    }
  if (Sources.empty())
    return PoisonValue::get(T);
  Value *Result = Sources.front();
  if (all_of(enumerate(Picks), [&](const auto &P) {
        return isInPlace(P.value(), P.index(), Result);
      }))
    return Result;
  if (Scalars.front() && all_equal(Scalars))
    return op(G_STACKVM_SPLAT, T, Scalars.front());
  // wasm_simd128.h casts a lane of floats to integers before it splats it.
  if (auto *Cast = dyn_cast<BitCastInst>(Result);
      Cast && Sources.size() == 1 &&
      vectorOpOf(Cast->getOperand(0)) == G_STACKVM_SPLAT &&
      laneBits(Cast->getOperand(0)) == laneBits(Cast))
    return Result;

  // Each shuffle takes in one more source, and leaves its lanes in place.
  if (Sources.size() == 1)
    Sources.push_back(Result);
  SmallVector<int, 16> Mask(numLanes(T), PoisonMaskElem);
  for (Value *Next : drop_begin(Sources)) {
    for (auto [I, P] : enumerate(Picks))
      if (Mask[I] >= 0)
        Mask[I] = static_cast<int>(I);
      else if (P.Vector == Result || P.Vector == Next)
        Mask[I] = static_cast<int>(P.Lane + (P.Vector != Result) * Mask.size());
    Result = CreateShuffleVector(Result, Next, Mask);
  }
  return Result;
}

Value *V128Builder::compare(CmpInst::Predicate Predicate, Value *Left,
                            Value *Right) {
  FixedVectorType *T = integerV128(laneBits(Left));
  auto Test = [&](CmpInst::Predicate P, Value *A, Value *B) {
    return op(CmpInst::isIntPredicate(P) ? G_ICMP : G_FCMP, T,
              {getInt32(P), A, B});
  };
  if (laneBits(Left) == 64 && CmpInst::isUnsigned(Predicate)) {
    Value *Sign = constant(T, APInt::getSplat(128, APInt::getSignMask(64)));
    Left = CreateXor(Left, Sign);
    return Test(ICmpInst::getSignedPredicate(Predicate), Left,
                CreateXor(Right, Sign));
  }

  // Of the tests that hold for a NaN, the machine has only `ne`.
  bool IsNegated = CmpInst::isFPPredicate(Predicate) &&
                   Predicate != CmpInst::FCMP_UNE &&
                   (Predicate & CmpInst::FCMP_UNO);
  if (IsNegated)
    Predicate = CmpInst::getInversePredicate(Predicate);
  Value *Result = nullptr;
  if (Predicate == CmpInst::FCMP_FALSE) {
    Result = zeros(T);
  } else if (Predicate == CmpInst::FCMP_ONE || Predicate == CmpInst::FCMP_ORD) {
    Result = Test(CmpInst::FCMP_OLT, Left, Right);
    Result = CreateOr(Result,
                      Test(Predicate == CmpInst::FCMP_ONE ? CmpInst::FCMP_OGT
                                                          : CmpInst::FCMP_OGE,
                           Left, Right));
  } else {
    Result = Test(Predicate, Left, Right);
  }
  return IsNegated ? CreateXor(Result, ones(T)) : Result;
}

Value *V128Builder::spreadLowBit(Value *Vector) {
  Value *Amount = getInt32(laneBits(Vector) - 1);
  Type *T = Vector->getType();
  return op(G_STACKVM_SHR_S, T,
            {op(G_STACKVM_SHL, T, {Vector, Amount}), Amount});
}

Pieces V128Builder::widen(ArrayRef<Value *> From, unsigned Count, Type *To,
                          unsigned Low, unsigned High) {
  Pieces Result;
  unsigned Half = numLanes(To);
  for (unsigned First = 0; First < Count; First += Half) {
    SmallVector<Pick, 8> Picks, Origins;
    for (unsigned I = First; I != std::min(First + Half, Count); ++I) {
      Picks.push_back({From[I / (2 * Half)], I % (2 * Half)});
      Origins.push_back(originOf(Picks.back()));
    }
    // A shuffle that only brought a half down can be left out.
    Pick Start = Origins.front();
    if (Start.Lane % Half != 0 ||
        any_of(enumerate(Origins), [&](const auto &P) {
          return P.value().Vector != Start.Vector ||
                 P.value().Lane != Start.Lane + P.index();
        }))
      Start = Picks.front();
    if (Start.Lane != 0 && High)
      Result.push_back(op(High, To, Start.Vector));
    else
      Result.push_back(op(Low, To,
                          Start.Lane == 0
                              ? Start.Vector
                              : shuffle(Start.Vector->getType(), Picks)));
  }
  return Result;
}

Pieces V128Builder::narrow(ArrayRef<Value *> From, Type *To, unsigned Opcode) {
  Pieces Result;
  for (size_t I = 0; I < From.size(); I += 2) {
    SmallVector<Pick, 4> Picks;
    for (Value *Wide : From.drop_front(I).take_front(2)) {
      Value *Half = isZeros(Wide) ? zeros(To) : op(Opcode, To, Wide);
      Picks.append({{Half, 0}, {Half, 1}});
    }
    Result.push_back(shuffle(To, Picks));
  }
  return Result;
}

Pieces V128Builder::saturate(ArrayRef<Value *> From, bool ToSigned) {
  Pieces Result;
  for (size_t I = 0; I < From.size(); I += 2)
    Result.push_back(
        CreateIntrinsic(integerV128(laneBits(From[I]) / 2),
                        ToSigned ? Intrinsic::wasm_narrow_signed
                                 : Intrinsic::wasm_narrow_unsigned,
                        {From[I], From[std::min(I + 1, From.size() - 1)]}));
  return Result;
}

Pieces V128Builder::truncate(ArrayRef<Value *> From, unsigned Count,
                             unsigned Bits) {
  FixedVectorType *T = integerV128(Bits);
  unsigned Stride = laneBits(From.front()) / Bits, Room = numLanes(T);
  Pieces Sources, Result;
  for (Value *Wide : From)
    Sources.push_back(CreateBitCast(Wide, T));
  for (unsigned First = 0; First < Count; First += Room) {
    SmallVector<Pick, 16> Picks;
    for (unsigned I = First; I != std::min(First + Room, Count); ++I)
      Picks.push_back({Sources[I * Stride / Room], I * Stride % Room});
    Result.push_back(shuffle(T, Picks));
  }
  return Result;
}

Pieces V128Builder::resize(Pieces From, unsigned Count, unsigned Bits,
                           bool IsSigned) {
  while (laneBits(From.front()) < Bits)
    From = widen(From, Count, integerV128(2 * laneBits(From.front())),
                 IsSigned ? G_STACKVM_EXTEND_LOW_S : G_STACKVM_EXTEND_LOW_U,
                 IsSigned ? G_STACKVM_EXTEND_HIGH_S : G_STACKVM_EXTEND_HIGH_U);
  // Engines know the shuffles that take every other lane of two vectors.
  while (laneBits(From.front()) > Bits)
    From = truncate(From, Count,
                    From.size() == 1 ? Bits : laneBits(From.front()) / 2);
  return From;
}
