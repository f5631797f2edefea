/// \file
/// Vectors as bits: casts, loads and stores.
///
/// The lanes of a vector follow each other without gaps, whatever their width,
/// so that a <8 x i1> is one byte. No access touches a byte beyond them.

#include "IR/Legalize/Vectors/Splitter.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::StackVM;

/// The widest lanes, of at most \p Preferred bits, that make up \p Bits.
static unsigned lanesWithin(unsigned Bits, unsigned Preferred) {
  return std::min(1U << countr_zero(Bits),
                  bit_floor(std::clamp(Preferred, 8U, 64U)));
}

Splitter::Chunks Splitter::toChunks(Type *T, ArrayRef<Value *> Vector,
                                    unsigned Preferred) {
  Chunks Result;
  unsigned Left = DL.getTypeSizeInBits(T);
  auto Add = [&](Value *Bits, unsigned Width) {
    Result.push_back({Bits, Width});
    Left -= Width;
  };
  unsigned Width = lanesWithin(Left, Preferred);
  for (Value *Piece : Vector) {
    if (!Piece->getType()->isVectorTy()) {
      unsigned Bits = DL.getTypeSizeInBits(Piece->getType());
      Add(B.CreateBitOrPointerCast(Piece, B.getIntNTy(Bits)), Bits);
    } else if (isMask(T)) {
      Value *Bits =
          B.CreateIntrinsic(B.getInt32Ty(), Intrinsic::wasm_bitmask, Piece);
      if (Left < numLanes(Piece))
        Bits = B.CreateAnd(Bits, maskTrailingOnes<uint32_t>(Left));
      Add(Bits, std::min(Left, numLanes(Piece)));
    } else {
      Piece = B.CreateBitCast(Piece, B.integerV128(Width));
      for (unsigned I = 0; I != numLanes(Piece) && Left != 0; ++I)
        Add(B.lane(Piece, I), Width);
    }
  }
  return Result;
}

/// Cuts the same bits into integers of \p Width. The last may have fewer.
Splitter::Chunks Splitter::regroup(ArrayRef<Chunk> From, unsigned Width) {
  Type *T = B.getIntNTy(Width);
  Chunks Result;
  for (auto [Bits, Size] : From) {
    // A lane that is poison must not spoil those that share an integer with it.
    if (From.size() > 1 && Size % Width != 0)
      Bits = withoutPoison(B, Bits);
    for (unsigned Taken = 0; Taken < Size;) {
      if (Result.empty() || Result.back().Width == Width)
        Result.push_back({nullptr, 0});
      auto &[Group, Filled] = Result.back();
      Value *Part =
          B.CreateZExtOrTrunc(Taken ? B.CreateLShr(Bits, Taken) : Bits, T);
      Group = Group ? B.CreateOr(Group, B.CreateShl(Part, Filled)) : Part;
      unsigned Count = std::min(Size - Taken, Width - Filled);
      Taken += Count;
      Filled += Count;
    }
  }
  return Result;
}

/// Gives each lane all the bits of its v128, and tests its own.
Pieces Splitter::maskFromChunks(Type *T, ArrayRef<Chunk> From) {
  unsigned Bits = std::max(Context.v128For(T)->getScalarSizeInBits(), 16U);
  FixedVectorType *V128 = B.integerV128(Bits);
  APInt OwnBits = APInt::getZero(128);
  for (unsigned I = 0; I != numLanes(V128); ++I)
    OwnBits.setBit(I * Bits + I);
  Value *Own = B.constant(V128, OwnBits);
  Pieces Result;
  for (Chunk C : regroup(From, numLanes(V128))) {
    Value *All = B.op(G_STACKVM_SPLAT, V128,
                      B.CreateZExt(C.Bits, V128->getElementType()));
    Result.push_back(B.compare(CmpInst::ICMP_EQ, B.CreateAnd(All, Own), Own));
  }
  Result.truncate(divideCeil(numLanes(T), numLanes(V128)));
  return Result;
}

/// Makes a scalar or a vector of type \p T from the lowest bits of \p From.
Pieces Splitter::fromChunks(Type *T, ArrayRef<Chunk> From) {
  FixedVectorType *V128 = Context.v128For(T);
  if (V128 && isMask(T))
    return maskFromChunks(T, From);
  unsigned Size = DL.getTypeSizeInBits(T);
  unsigned Width = V128 ? lanesWithin(Size, From.front().Width)
                        : DL.getTypeSizeInBits(T->getScalarType());
  // Going through words keeps the shifts of wide integers few.
  Chunks Words =
      From.front().Width > 64 || Width > 64
          ? (From.front().Width == Width ? Chunks(From) : regroup(From, 64))
          : Chunks(From);
  Pieces Lanes;
  for (Chunk C : regroup(Words, Width))
    Lanes.push_back(
        V128 ? C.Bits : B.CreateBitOrPointerCast(C.Bits, T->getScalarType()));
  if (!V128)
    return Lanes;
  Pieces Result = fromLanes(Lanes, B.integerV128(Width));
  for (Value *&Piece : Result)
    Piece = B.CreateBitCast(Piece, V128);
  return Result;
}

/// Handles the cast of a mask to bits that are only asked whether any or all of
/// them are set.
bool Splitter::splitMaskTest(BitCastInst &I) {
  Value *Mask = I.getOperand(0);
  auto *Test = I.hasOneUse() ? dyn_cast<ICmpInst>(I.user_back()) : nullptr;
  if (!Test || !Test->isEquality() || I.getType()->isVectorTy() ||
      !isMask(Mask->getType()) || !Context.v128For(Mask->getType()))
    return false;
  bool AsksAll = match(Test->getOperand(1), m_AllOnes());
  Pieces Vector = piecesOf(Mask);
  if ((!AsksAll && !match(Test->getOperand(1), m_Zero())) ||
      numLanes(Mask) % numLanes(Vector.front()) != 0)
    return false;

  Value *All = Vector.front();
  for (Value *Piece : drop_begin(Vector))
    All = AsksAll ? B.CreateAnd(All, Piece) : B.CreateOr(All, Piece);
  Value *Holds = B.CreateIntrinsic(
      B.getInt32Ty(),
      AsksAll ? Intrinsic::wasm_alltrue : Intrinsic::wasm_anytrue, All);
  if (AsksAll)
    Test->setPredicate(Test->getInversePredicate());
  Test->dropPoisonGeneratingFlags();
  Test->setOperand(0, Holds);
  Test->setOperand(1, B.getInt32(0));
  define(I, {PoisonValue::get(I.getType())});
  return true;
}

Pieces Splitter::splitBitCast(BitCastInst &I) {
  Type *From = I.getSrcTy(), *To = I.getDestTy();
  Pieces Source = piecesOf(I.getOperand(0));
  if (From == To)
    return Source;
  FixedVectorType *V128 = Context.v128For(To);
  if (V128 && Context.v128For(From) && !isMask(From) && !isMask(To)) {
    for (Value *&Piece : Source)
      Piece = B.CreateBitCast(Piece, V128);
    return Source;
  }
  return fromChunks(To, toChunks(From, Source, To->getScalarSizeInBits()));
}

namespace {

/// Makes the accesses that stand for one, from some offset on.
template <typename Access> struct Cursor {
  V128Builder &B;
  Access &Whole;
  uint64_t Offset;

  /// Moves past a value of type \p T, and returns where it is.
  std::pair<Value *, Align> advance(Type *T) {
    Value *Address = Whole.getPointerOperand();
    const DataLayout &DL = Whole.getDataLayout();
    uint64_t Start = std::exchange(Offset, Offset + DL.getTypeStoreSize(T));
    if (Start != 0)
      Address = B.CreateInBoundsPtrAdd(
          Address,
          ConstantInt::get(DL.getIndexType(Address->getType()), Start));
    return {Address, commonAlignment(Whole.getAlign(), Start)};
  }
  Value *load(Type *T) {
    auto [Address, Alignment] = advance(T);
    return B.CreateAlignedLoad(T, Address, Alignment, Whole.isVolatile());
  }
  void store(Value *V) {
    auto [Address, Alignment] = advance(V->getType());
    B.CreateAlignedStore(V, Address, Alignment, Whole.isVolatile());
  }
};

} // namespace

/// Calls \p Visit with the lanes, widest first, that cover the lowest \p Bits
/// of a v128.
static void cover(unsigned Bits,
                  function_ref<void(unsigned Width, unsigned Index)> Visit) {
  for (unsigned Done = 0; Done < Bits;) {
    unsigned Width = bit_floor(Bits - Done);
    Visit(Width, Done / Width);
    Done += Width;
  }
}

Pieces Splitter::load(Type *T, LoadInst &Whole, uint64_t Offset) {
  Cursor<LoadInst> Memory{B, Whole, Offset};
  if (!T->isVectorTy())
    return {Memory.load(T)};
  unsigned Left = DL.getTypeSizeInBits(T);
  if (Left / numLanes(T) % 8 != 0) {
    Chunks Words;
    for (; Left != 0; Left -= Words.back().Width) {
      unsigned Width = std::min(Left, 64U);
      Words.push_back({Memory.load(B.getIntNTy(alignTo(Width, 8))), Width});
    }
    return fromChunks(T, Words);
  }

  Pieces Result;
  FixedVectorType *V128 = Context.v128For(T);
  Type *Piece = V128 ? V128 : T->getScalarType();
  for (unsigned Size = DL.getTypeSizeInBits(Piece); Left >= Size; Left -= Size)
    Result.push_back(Memory.load(Piece));
  if (Left == 0)
    return Result;
  Value *Rest = PoisonValue::get(V128);
  cover(Left, [&](unsigned Width, unsigned Index) {
    Rest = B.CreateBitCast(Rest, B.integerV128(Width));
    Rest = B.withLane(Rest, Index, Memory.load(B.getIntNTy(Width)));
  });
  Result.push_back(B.CreateBitCast(Rest, V128));
  return Result;
}

void Splitter::store(Type *T, ArrayRef<Value *> Vector, StoreInst &Whole,
                     uint64_t Offset) {
  Cursor<StoreInst> Memory{B, Whole, Offset};
  if (!T->isVectorTy())
    return Memory.store(Vector.front());
  unsigned Left = DL.getTypeSizeInBits(T);
  if (Left / numLanes(T) % 8 != 0) {
    unsigned Size = Left <= 32 ? 32 : 64;
    for (auto [Bits, Width] : regroup(toChunks(T, Vector, Size), Size))
      Memory.store(B.CreateTrunc(Bits, B.getIntNTy(alignTo(Width, 8))));
    return;
  }

  for (Value *Piece : Vector) {
    if (unsigned Size = DL.getTypeSizeInBits(Piece->getType()); Size <= Left) {
      Memory.store(Piece);
      Left -= Size;
      continue;
    }
    cover(Left, [&](unsigned Width, unsigned Index) {
      Memory.store(B.lane(B.CreateBitCast(Piece, B.integerV128(Width)), Index));
    });
  }
}
