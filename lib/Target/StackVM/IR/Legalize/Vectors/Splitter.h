/// \file
/// Splits each vector into pieces, and does each operation on the pieces.
///
/// The pieces are v128s where VectorContext::v128For() says so, with padding of
/// any value after the last lane, and otherwise one scalar for each lane. In a
/// v128, a lane of a mask is all ones or all zeros, and as wide as suits the
/// instruction that made it.
///
/// An aggregate has one piece: its carrier, which holds each vector as the
/// parts that it travels as in a call.

#ifndef STACKVM_IR_LEGALIZE_VECTORS_SPLITTER_H
#define STACKVM_IR_LEGALIZE_VECTORS_SPLITTER_H

#include "IR/Legalize/Vectors/Context.h"
#include "IR/Legalize/Vectors/V128Builder.h"

namespace llvm::StackVM {

class Splitter {
public:
  explicit Splitter(VectorContext &Context);

  bool usesVectors(const Instruction &I);

  /// Must come before lower().
  void splitArguments();

  /// Builds the pieces of \p I. Its operands must have theirs, unless it is a
  /// phi.
  void lower(Instruction &I);

  /// Completes the phis, and erases what has been replaced.
  void finish();

private:
  /// Some bits of a value, in an integer whose higher bits are zero.
  struct Chunk {
    Value *Bits;
    unsigned Width;
  };
  using Chunks = SmallVector<Chunk, 8>;

  // Splitter.cpp

  void split(Instruction &I);
  void define(Instruction &I, Pieces Result);
  void refuse(Instruction &I, const Twine &Cause);
  void splitPhi(PHINode &Phi);
  void completePhi(PHINode &Phi);

  /// If \p V is a mask, its lanes get the width \p MaskBits unless that is 0.
  Pieces piecesOf(Value *V, unsigned MaskBits = 0);
  Pieces piecesOfConstant(Constant *C, unsigned MaskBits);
  /// The width for the lanes of masks that are to be combined, or 0.
  unsigned maskBitsFor(ArrayRef<Value *> Values);

  // Lanes.cpp

  /// A lane of a vector; a scalar stands for all lanes.
  Value *laneOf(Value *V, unsigned Index);
  Value *laneOf(Type *T, ArrayRef<Value *> Vector, unsigned Index);
  Value *toLaneType(Value *Scalar, Type *Lane);
  Value *fromLaneType(Value *Lane, Type *Scalar);
  /// Puts \p Lanes in v128s of type \p V128, unless that is null.
  Pieces fromLanes(ArrayRef<Value *> Lanes, FixedVectorType *V128);
  Value *spill(Type *T, ArrayRef<Value *> Vector, Value *Index,
               bool IsThere = false);
  Value *splitExtract(ExtractElementInst &I);
  Pieces splitInsert(InsertElementInst &I);
  Pieces splitShuffle(ShuffleVectorInst &I);

  // Lanewise.cpp

  void splitLanewise(Instruction &I);
  Value *repeat(Instruction &I, Type *T, ArrayRef<Value *> Operands);
  void unroll(Instruction &I);
  Pieces onEachPiece(Instruction &I);
  Pieces tryInV128s(Instruction &I);
  Pieces splitFreeze(FreezeInst &I);
  Pieces splitCompare(CmpInst &I);
  Pieces splitSelect(SelectInst &I);
  Pieces splitShift(Instruction &I);
  Pieces splitResize(CastInst &I);
  Pieces splitConversion(Instruction &I);

  // Bits.cpp

  Chunks toChunks(Type *T, ArrayRef<Value *> Vector, unsigned Preferred);
  Chunks regroup(ArrayRef<Chunk> From, unsigned Width);
  Pieces fromChunks(Type *T, ArrayRef<Chunk> From);
  Pieces maskFromChunks(Type *T, ArrayRef<Chunk> From);
  bool splitMaskTest(BitCastInst &I);
  Pieces splitBitCast(BitCastInst &I);
  Pieces load(Type *T, LoadInst &Whole, uint64_t Offset);
  void store(Type *T, ArrayRef<Value *> Vector, StoreInst &Whole,
             uint64_t Offset);

  // Carriers.cpp

  /// The type of the carrier for \p T, or null if that holds no vector.
  Type *carrierFor(Type *T);
  Value *carrierOf(Value *V);
  Value *carrierOfConstant(Constant *C);
  Value *toCarrier(Type *T, Pieces Vector);
  Pieces fromCarrier(Type *T, Value *Carrier);
  Value *loadAggregate(LoadInst &Load);
  void storeAggregate(StoreInst &Store);
  void splitBoundary(Instruction &I);

  VectorContext &Context;
  const DataLayout &DL;
  V128Builder B;
  DenseMap<Value *, Pieces> Known;
  DenseMap<Type *, Type *> Carriers;
  SmallVector<PHINode *, 8> Phis;
  SmallVector<Instruction *, 32> Replaced;
};

} // namespace llvm::StackVM

#endif
