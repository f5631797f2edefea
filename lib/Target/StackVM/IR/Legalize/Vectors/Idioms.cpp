/// \file
/// Finds the instructions that IR spreads over several operations, on types
/// that are gone once vectors are split.
///
///   %w = sext <8 x i16> %a to <8 x i32>
///   %e = shufflevector %w, <0, 2, 4, 6>   =>   i32x4.extadd_pairwise_i16x8_s
///   %o = shufflevector %w, <1, 3, 5, 7>
///   %s = add %e, %o

#include "IR/Legalize/Vectors/Rewrites.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::StackVM;

Value *Rewriter::onEachV128(Intrinsic::ID ID, Type *ResultLane,
                            ArrayRef<Value *> Operands) {
  unsigned Count = numLanes(Operands[0]), Room = 128 / laneBits(Operands[0]);
  SmallVector<Value *, 4> Results;
  for (unsigned First = 0; First < Count; First += Room) {
    unsigned Used = std::min(Room, Count - First);
    Results.push_back(CreateIntrinsic(
        v128Of(ResultLane), ID, map_to_vector<3>(Operands, [&](Value *V) {
          return CreateShuffleVector(
              V, createSequentialMask(First, Used, Room - Used));
        })));
  }
  Value *All =
      Results.size() == 1 ? Results[0] : concatenateVectors(*this, Results);
  return slice(All, 0, Count * numLanes(Results[0]) / Room);
}

namespace {

/// Extended lanes, or the products of such lanes.
struct Terms {
  Value *Left = nullptr, *Right = nullptr;
  bool IsSigned = false;

  bool operator==(const Terms &Other) const {
    return IsSigned == Other.IsSigned &&
           std::minmax(Left, Right, std::less<>()) ==
               std::minmax(Other.Left, Other.Right, std::less<>());
  }
};

} // namespace

static std::optional<Terms> matchTerms(Value *V) {
  Value *Left = nullptr, *Right = nullptr;
  if (match(V, m_ZExtOrSExt(m_Value(Left))))
    return Terms{Left, nullptr, isa<SExtInst>(V)};
  bool IsSigned =
      match(V, m_Mul(m_SExt(m_Value(Left)), m_SExt(m_Value(Right))));
  if ((IsSigned ||
       match(V, m_Mul(m_ZExt(m_Value(Left)), m_ZExt(m_Value(Right))))) &&
      Left->getType() == Right->getType())
    return Terms{Left, Right, IsSigned};
  return std::nullopt;
}

/// Adds each two neighbouring terms, in lanes of type \p Lane. Returns null if
/// the machine has no instruction for that.
static Value *buildPairSums(Terms T, Type *Lane, Rewriter &B) {
  unsigned Bits = laneBits(T.Left), Count = numLanes(T.Left);
  if ((Bits != 8 && Bits != 16) || Count % 2 != 0 ||
      Lane->getIntegerBitWidth() < 2 * Bits)
    return nullptr;
  if (!T.Right)
    return B.CreateIntCast(
        B.onEachV128(T.IsSigned ? Intrinsic::wasm_extadd_pairwise_signed
                                : Intrinsic::wasm_extadd_pairwise_unsigned,
                     B.getIntNTy(2 * Bits), T.Left),
        FixedVectorType::get(Lane, Count / 2), T.IsSigned);

  // Bytes of either sign fit the signed lanes that `dot` takes.
  if (!Lane->isIntegerTy(32) || (Bits == 16 && !T.IsSigned))
    return nullptr;
  Type *Halves = FixedVectorType::get(B.getInt16Ty(), Count);
  return B.onEachV128(Intrinsic::wasm_dot, Lane,
                      {B.CreateIntCast(T.Left, Halves, T.IsSigned),
                       B.CreateIntCast(T.Right, Halves, T.IsSigned)});
}

Value *StackVM::sumPairs(Value *V, unsigned LeastLanes, Rewriter &B) {
  while (B.Vectors.v128For(V->getType()) &&
         numLanes(V) % (2 * LeastLanes) == 0) {
    std::optional<Terms> T = matchTerms(V);
    Value *Sums =
        T ? buildPairSums(*T, V->getType()->getScalarType(), B) : nullptr;
    if (!Sums)
      break;
    V = Sums;
  }
  return V;
}

/// If \p V is every other lane of a vector from \p First on, returns that.
static Value *strideSource(Value *V, unsigned First) {
  auto *Shuffle = dyn_cast<ShuffleVectorInst>(V);
  if (!Shuffle || numLanes(Shuffle->getOperand(0)) != 2 * numLanes(V) ||
      !equal(Shuffle->getShuffleMask(),
             createStrideMask(First, 2, numLanes(V))))
    return nullptr;
  return Shuffle->getOperand(0);
}

/// Matches every other term, whether the shuffle comes last or first.
static std::optional<Terms> matchStride(Value *V, unsigned First) {
  if (Value *All = strideSource(V, First))
    return matchTerms(All);
  std::optional<Terms> T = matchTerms(V);
  if (!T || !(T->Left = strideSource(T->Left, First)) ||
      (T->Right && !(T->Right = strideSource(T->Right, First))))
    return std::nullopt;
  return T;
}

static Value *fusePairSums(Instruction &Add, Rewriter &B) {
  for (unsigned Even : {0, 1})
    if (std::optional<Terms> T = matchStride(Add.getOperand(Even), 0);
        T && T == matchStride(Add.getOperand(1 - Even), 1))
      return buildPairSums(*T, Add.getType()->getScalarType(), B);
  return nullptr;
}

/// (a + b) / 2 or (a + b + 1) / 2, computed in wider lanes.
static Value *fuseAverage(Instruction &Trunc, Rewriter &B) {
  Value *Sum = nullptr, *WideX = nullptr, *WideY = nullptr;
  auto Left = m_Value(WideX), Right = m_Value(WideY);
  if (isMask(Trunc.getType()) ||
      !match(Trunc.getOperand(0), m_Shr(m_Value(Sum), m_One())))
    return nullptr;
  bool RoundsUp = match(Sum, m_CombineOr(m_Add(m_Add(Left, Right), m_One()),
                                         m_c_Add(m_Add(Left, m_One()), Right)));
  if (!RoundsUp && !match(Sum, m_Add(Left, Right)))
    return nullptr;
  std::optional<Terms> X = matchTerms(WideX), Y = matchTerms(WideY);
  auto IsExtended = [&](Terms T) {
    return !T.Right && T.Left->getType() == Trunc.getType();
  };
  if (!X || !Y || !IsExtended(*X) || !IsExtended(*Y) ||
      X->IsSigned != Y->IsSigned)
    return nullptr;
  if (RoundsUp && !X->IsSigned && laneBits(&Trunc) <= 16)
    return B.onEachV128(Intrinsic::wasm_avgr_unsigned,
                        Trunc.getType()->getScalarType(), {X->Left, Y->Left});

  // The bits that both have count in full, and the others by half.
  Value *Others = B.CreateXor(X->Left, Y->Left);
  Value *Half = X->IsSigned ? B.CreateAShr(Others, 1) : B.CreateLShr(Others, 1);
  return RoundsUp ? B.CreateSub(B.CreateOr(X->Left, Y->Left), Half)
                  : B.CreateAdd(B.CreateAnd(X->Left, Y->Left), Half);
}

/// `pmin` is `y < x ? y : x`, and `pmax` is `y > x ? y : x`. No other
/// comparison will do, since zeros of either sign are equal.
static Value *fusePseudoMinMax(SelectInst &Select, Rewriter &B) {
  Value *Y = Select.getTrueValue(), *X = Select.getFalseValue();
  auto *Test = dyn_cast<FCmpInst>(Select.getCondition());
  if (!Test || !is_contained(Test->operands(), X) ||
      !is_contained(Test->operands(), Y) || X == Y)
    return nullptr;
  CmpInst::Predicate P = Test->getOperand(0) == Y ? Test->getPredicate()
                                                  : Test->getSwappedPredicate();
  if (P != CmpInst::FCMP_OLT && P != CmpInst::FCMP_OGT)
    return nullptr;
  return B.onEachV128(P == CmpInst::FCMP_OLT ? Intrinsic::wasm_pmin
                                             : Intrinsic::wasm_pmax,
                      X->getType()->getScalarType(), {X, Y});
}

Value *StackVM::fuse(Instruction &I, Rewriter &B) {
  switch (I.getOpcode()) {
  case Instruction::Add:
    return fusePairSums(I, B);
  case Instruction::Trunc:
    return fuseAverage(I, B);
  case Instruction::Select:
    return fusePseudoMinMax(cast<SelectInst>(I), B);
  default:
    return nullptr;
  }
}
