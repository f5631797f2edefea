/// \file
/// The steps of legalizeScalars().

#ifndef STACKVM_IR_LEGALIZE_SCALARS_SCALARS_H
#define STACKVM_IR_LEGALIZE_SCALARS_SCALARS_H

#include "IR/Legalize/Legalize.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm::StackVM {

// InlineAsm.cpp

/// Reports a statement that it cannot lower, and removes it.
void lowerInlineAsm(IRBuilderBase &B, CallBase &Call,
                    const StackVMSubtarget &ST);

// Environment.cpp

/// Returns whether \p Call was about the machine itself, and is now gone.
Expected<bool> lowerEnvironment(IRBuilderBase &B, IntrinsicInst &Call,
                                const StackVMSubtarget &ST);

// Switches.cpp

/// Has a switch on more than 32 bits choose on an i32 if its cases are close,
/// and splits one that is huge, sparse or too large for one table.
void shapeSwitch(SwitchInst &Switch);

// The expansions rewrite rare operations in terms of common ones. Each builds a
// replacement before the instruction and returns it, or builds nothing and
// returns null.

/// Fixed point, carry-less products, and the products of very wide integers.
Value *expandInteger(IRBuilderBase &B, Instruction &I);

/// The conversions that neither the machine nor compiler-rt has.
Value *expandConversion(IRBuilderBase &B, Instruction &I,
                        const StackVMSubtarget &ST);

/// Arithmetic on `half` and `bfloat`.
Value *expandShortFloat(IRBuilderBase &B, Instruction &I);

/// The math that the Legalizer has no rule for.
Value *expandMath(IRBuilderBase &B, IntrinsicInst &Call);

inline Value *bitsOf(IRBuilderBase &B, Value *Float) {
  return B.CreateBitCast(Float,
                         B.getIntNTy(Float->getType()->getScalarSizeInBits()));
}

/// Limits \p X to the range of an integer of \p Bits, and gives it that type.
Value *saturate(IRBuilderBase &B, Value *X, unsigned Bits, bool IsSigned);

} // namespace llvm::StackVM

#endif
