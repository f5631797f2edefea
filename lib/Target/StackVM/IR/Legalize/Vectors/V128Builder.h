/// \file
/// Builds IR on the machine's own vector types, whose values are called v128s
/// here. Nothing in this file knows the types that the program was written in.

#ifndef STACKVM_IR_LEGALIZE_VECTORS_V128BUILDER_H
#define STACKVM_IR_LEGALIZE_VECTORS_V128BUILDER_H

#include "MCTargetDesc/MCTargetDesc.h"
#include "Markers/Markers.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm::StackVM {

/// The scalars or the v128s that hold a vector, lowest lanes first.
using Pieces = SmallVector<Value *, 2>;

inline unsigned numLanes(const Type *T) {
  return cast<FixedVectorType>(T)->getNumElements();
}
inline unsigned numLanes(const Value *V) { return numLanes(V->getType()); }
inline unsigned laneBits(const Value *V) {
  return V->getType()->getScalarSizeInBits();
}

inline FixedVectorType *v128Of(Type *Lane) {
  return FixedVectorType::get(Lane, 128 / Lane->getScalarSizeInBits());
}

/// A lane of a v128. Without a vector, any value will do.
struct Pick {
  Value *Vector = nullptr;
  unsigned Lane = 0;
};

class V128Builder
    : public IRBuilder<ConstantFolder, IRBuilderCallbackInserter> {
public:
  explicit V128Builder(Module &M);

  /// Erases what was built and has found no use.
  void eraseUnused();

  FixedVectorType *integerV128(unsigned LaneBits) {
    return v128Of(getIntNTy(LaneBits));
  }

  /// Calls the marker for \p Opcode, one of the vector operations of
  /// Markers/Markers.def.
  Value *op(unsigned Opcode, Type *Result, ArrayRef<Value *> Operands);

  /// A constant is an operation too, so that IR never folds across lanes that
  /// are only padding.
  Value *constant(Type *T, const APInt &Bits);
  Value *zeros(Type *T) { return constant(T, APInt::getZero(128)); }
  Value *ones(Type *T) { return constant(T, APInt::getAllOnes(128)); }

  /// A v128 whose lowest lanes are \p Lanes.
  Value *build(Type *T, ArrayRef<Value *> Lanes);
  Value *lane(Value *Vector, unsigned Index);
  Value *withLane(Value *Vector, unsigned Index, Value *Scalar);
  /// A v128 whose lowest lanes are \p Picks, which have its type.
  Value *shuffle(Type *T, ArrayRef<Pick> Picks);

  Value *compare(CmpInst::Predicate Predicate, Value *Left, Value *Right);
  /// Fills each lane with its lowest bit.
  Value *spreadLowBit(Value *Vector);

  /// Extends or truncates the first \p Count integers of \p From.
  Pieces resize(Pieces From, unsigned Count, unsigned Bits, bool IsSigned);
  /// Converts \p Count lanes to twice their width, with an operation that takes
  /// the low half and one, or zero, that takes the high half.
  Pieces widen(ArrayRef<Value *> From, unsigned Count, Type *To, unsigned Low,
               unsigned High = 0);
  /// Converts lanes to half their width, with an operation that fills the low
  /// half of its result.
  Pieces narrow(ArrayRef<Value *> From, Type *To, unsigned Opcode);
  /// Halves the width of signed lanes, clamping them to the result's range.
  Pieces saturate(ArrayRef<Value *> From, bool ToSigned);

private:
  Pieces truncate(ArrayRef<Value *> From, unsigned Count, unsigned Bits);

  Module &M;
  SmallVector<Instruction *, 32> Built;
  DenseMap<std::pair<unsigned, FunctionType *>, Function *> Declarations;
};

} // namespace llvm::StackVM

#endif
