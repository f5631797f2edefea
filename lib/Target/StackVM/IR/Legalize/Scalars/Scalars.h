/// \file
/// Rewrites the rare scalar operations in terms of common ones. IR is the place
/// for this: a type still says which float it is, and an expansion may loop.
///
/// Each function builds a replacement before the instruction and returns it, or
/// builds nothing and returns null. What it builds is expanded in its turn.

#ifndef STACKVM_IR_LEGALIZE_SCALARS_SCALARS_H
#define STACKVM_IR_LEGALIZE_SCALARS_SCALARS_H

#include "Machine/Subtarget.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm::StackVM {

/// The widest integer that compiler-rt divides and converts.
constexpr unsigned MaxRuntimeBits = 128;

inline bool isBeyondRuntime(const Type *T) {
  return T->isIntegerTy() && T->getIntegerBitWidth() > MaxRuntimeBits;
}

/// Fixed point, carry-less products, and the products of very wide integers.
Value *expandInteger(IRBuilderBase &B, Instruction &I);

/// The conversions that neither the machine nor compiler-rt has.
Value *expandConversion(IRBuilderBase &B, Instruction &I,
                        const StackVMSubtarget &ST);

/// Arithmetic on `half` and `bfloat`.
Value *expandShortFloat(IRBuilderBase &B, Instruction &I);

/// The math that neither the machine nor the C library has.
Value *expandMath(IRBuilderBase &B, IntrinsicInst &Call);

/// Replaces the constrained floating-point intrinsics of \p M by plain
/// operations: the machine rounds to nearest, and has no exception flags.
void removeConstraints(Module &M);

inline Value *bitsOf(IRBuilderBase &B, Value *Float) {
  return B.CreateBitCast(Float,
                         B.getIntNTy(Float->getType()->getScalarSizeInBits()));
}

/// Limits \p X to the range of an integer of \p Bits, and gives it that type.
Value *saturate(IRBuilderBase &B, Value *X, unsigned Bits, bool IsSigned);

/// Reserves room for a \p T in the frame of the function that \p B is in.
inline AllocaInst *createSlot(IRBuilderBase &B, Type *T) {
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  return IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(T);
}

} // namespace llvm::StackVM

#endif
