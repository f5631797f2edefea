/// \file
/// Single lanes: taking them out, putting them in, and moving them about.

#include "IR/Legalize/Vectors/Splitter.h"

using namespace llvm;
using namespace llvm::StackVM;

Value *Splitter::toLaneType(Value *Scalar, Type *Lane) {
  if (Scalar->getType()->isPointerTy() && !Lane->isPointerTy())
    return B.CreatePtrToInt(Scalar, Lane);
  return Scalar->getType() == Lane ? Scalar : B.CreateSExt(Scalar, Lane);
}

Value *Splitter::fromLaneType(Value *Lane, Type *Scalar) {
  if (Lane->getType() == Scalar)
    return Lane;
  return Scalar->isPointerTy() ? B.CreateIntToPtr(Lane, Scalar)
                               : B.CreateTrunc(Lane, Scalar);
}

Value *Splitter::laneOf(Type *T, ArrayRef<Value *> Vector, unsigned Index) {
  if (!Vector.front()->getType()->isVectorTy())
    return Vector[Index];
  unsigned Room = numLanes(Vector.front());
  return fromLaneType(B.lane(Vector[Index / Room], Index % Room),
                      T->getScalarType());
}

Value *Splitter::laneOf(Value *V, unsigned Index) {
  if (!V->getType()->isVectorTy())
    return V;
  if (isa<ConstantExpr>(V))
    return laneOf(V->getType(), piecesOf(V), Index);
  if (auto *C = dyn_cast<Constant>(V))
    return C->getAggregateElement(Index);
  return laneOf(V->getType(), Known.at(V), Index);
}

Pieces Splitter::fromLanes(ArrayRef<Value *> Lanes, FixedVectorType *V128) {
  if (!V128)
    return Pieces(Lanes);
  Pieces Result;
  ArrayRef<Value *> Previous;
  for (size_t First = 0; First < Lanes.size(); First += numLanes(V128)) {
    ArrayRef<Value *> Some = Lanes.drop_front(First).take_front(numLanes(V128));
    if (Some == std::exchange(Previous, Some)) {
      Result.push_back(Result.back());
      continue;
    }
    SmallVector<Value *, 16> Converted;
    for (auto [I, Lane] : enumerate(Some))
      Converted.push_back(I != 0 && Lane == Some[I - 1]
                              ? Converted.back()
                              : toLaneType(Lane, V128->getElementType()));
    Result.push_back(B.build(V128, Converted));
  }
  return Result;
}

/// Stores \p Vector in the scratch memory, unless it \p IsThere, and returns
/// the address of a lane.
Value *Splitter::spill(Type *T, ArrayRef<Value *> Vector, Value *Index,
                       bool IsThere) {
  Type *Piece = Vector.front()->getType(), *Lane = Piece->getScalarType();
  // An index out of range gives poison, but must not reach other memory.
  uint64_t Count = bit_ceil(numLanes(T));
  Value *Memory =
      Context.scratch(alignTo(Count * DL.getTypeAllocSize(Lane), /*Align=*/16));
  if (!IsThere)
    for (auto [I, Value] : enumerate(Vector))
      B.CreateStore(Value, B.CreateConstInBoundsGEP1_32(Piece, Memory, I));
  Index = B.CreateZExtOrTrunc(Index, DL.getIndexType(Memory->getType()));
  return B.CreateInBoundsGEP(Lane, Memory, B.CreateAnd(Index, Count - 1));
}

Value *Splitter::splitExtract(ExtractElementInst &I) {
  Value *Vector = I.getVectorOperand();
  if (auto *Index = dyn_cast<ConstantInt>(I.getIndexOperand()))
    return laneOf(Vector, Index->getLimitedValue(numLanes(Vector) - 1));
  Pieces Source = piecesOf(Vector);
  decltype(Context.Spilled) Wanted = {Vector, I.getParent()};
  Value *Address = spill(Vector->getType(), Source, I.getIndexOperand(),
                         Context.Spilled == Wanted);
  Context.Spilled = Wanted;
  return fromLaneType(
      B.CreateLoad(Source.front()->getType()->getScalarType(), Address),
      I.getType());
}

Pieces Splitter::splitInsert(InsertElementInst &I) {
  // Along a chain of insertions, copies of the pieces would be quadratic.
  Value *Vector = I.getOperand(0);
  Pieces Result = isa<InsertElementInst>(Vector) && Vector->hasOneUse()
                      ? std::move(Known[Vector])
                      : piecesOf(Vector);
  Type *Piece = Result.front()->getType();
  Value *Scalar = toLaneType(I.getOperand(1), Piece->getScalarType());

  if (auto *Constant = dyn_cast<ConstantInt>(I.getOperand(2))) {
    unsigned Index = Constant->getLimitedValue(numLanes(&I) - 1);
    if (!Piece->isVectorTy()) {
      Result[Index] = Scalar;
    } else {
      Value *&V128 = Result[Index / numLanes(Piece)];
      V128 = B.withLane(V128, Index % numLanes(Piece), Scalar);
    }
    return Result;
  }

  B.CreateStore(Scalar, spill(I.getType(), Result, I.getOperand(2)));
  for (auto [Index, Value] : enumerate(Result))
    Value = B.CreateLoad(
        Piece, B.CreateConstInBoundsGEP1_32(Piece, Context.scratch(0), Index));
  return Result;
}

Pieces Splitter::splitShuffle(ShuffleVectorInst &I) {
  Value *Sources[] = {I.getOperand(0), I.getOperand(1)};
  unsigned Count = numLanes(Sources[0]);
  ArrayRef<int> Mask = I.getShuffleMask();
  FixedVectorType *V128 = Context.v128For(I.getType());
  if (!V128 || !Context.v128For(Sources[0]->getType())) {
    SmallVector<Value *, 16> Lanes;
    for (int From : Mask)
      Lanes.push_back(From < 0 ? PoisonValue::get(I.getType()->getScalarType())
                               : laneOf(Sources[From / Count], From % Count));
    return fromLanes(Lanes, V128);
  }

  unsigned MaskBits = maskBitsFor(Sources);
  if (MaskBits)
    V128 = B.integerV128(MaskBits);
  Pieces Halves[] = {piecesOf(Sources[0], MaskBits),
                     piecesOf(Sources[1], MaskBits)};
  unsigned Room = numLanes(V128);
  Pieces Result;
  for (size_t First = 0; First < Mask.size(); First += Room) {
    SmallVector<Pick, 16> Picks;
    for (int From : Mask.drop_front(First).take_front(Room))
      if (From < 0 || isa<PoisonValue>(Sources[From / Count]))
        Picks.emplace_back();
      else
        Picks.push_back(
            {Halves[From / Count][From % Count / Room], From % Count % Room});
    Result.push_back(B.shuffle(V128, Picks));
  }
  return Result;
}
