/// \file
/// Splits each vector into pieces, and does each operation on the pieces. IR
/// has vectors of any length and any type of lane, but the machine has a few
/// shapes of 128 bits, and without `simd128` none.
///
/// The pieces are v128s where VectorContext::v128For() says so, with padding of
/// any value after the last lane, and otherwise one scalar for each lane. A
/// mask is a vector of i1. In a v128, a lane of a mask is all ones or all
/// zeros, and as wide as suits the instruction that made it; a user that needs
/// another width converts it. An aggregate has one piece: its carrier, which
/// holds each vector as the parts that it travels as in a call.
///
/// The instructions are visited in reverse postorder. The invariant is that
/// each vector seen so far has its pieces in Known, built where it is defined,
/// and that no padding reaches memory or a lane that counts. The old
/// instructions stay until finish(), so that a user can still look at how its
/// operand was made. A phi gets empty pieces at once, and its inputs at the
/// end.
///
/// Here the second piece of each vector has two lanes and two of padding:
///
///   %m = icmp slt <6 x i32> %a, %b        %m0 = icmp slt <4 x i32> %a0, %b0
///                                         %m1 = icmp slt <4 x i32> %a1, %b1
///   %s = select %m, %a, %b          =>    %s0 = bitselect %a0, %b0, %m0
///                                         %s1 = bitselect %a1, %b1, %m1
///   store %s, ptr %p                      store <4 x i32> %s0, ptr %p
///                                         store i64 (half of %s1), ptr %p + 16
///
/// The new comparisons are markers, which yield a <4 x i32> where IR's own
/// would yield a <4 x i1>.

#ifndef STACKVM_IR_LEGALIZE_VECTORS_SPLITTER_H
#define STACKVM_IR_LEGALIZE_VECTORS_SPLITTER_H

#include "IR/Legalize/Vectors/Context.h"
#include "IR/Legalize/Vectors/V128Builder.h"

namespace llvm::StackVM {

class Splitter {
public:
  explicit Splitter(VectorContext &Context);

  /// Whether \p I takes or gives a vector, or an aggregate that holds one.
  bool usesVectors(const Instruction &I);

  /// Builds the pieces of the function's parameters. Must come before lower().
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

  /// The pieces of \p V; a value that holds no vector is its own. If \p V is a
  /// mask, its lanes get the width \p MaskBits unless that is 0.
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
  /// The pieces of each argument and instruction that has been split.
  DenseMap<Value *, Pieces> Known;
  /// The answers of carrierFor().
  DenseMap<Type *, Type *> Carriers;
  /// The old phis, whose pieces have no inputs yet.
  SmallVector<PHINode *, 8> Phis;
  SmallVector<Instruction *, 32> Replaced;
};

} // namespace llvm::StackVM

#endif
