/// \file
/// Brings vector IR to the types that the machine has: scalars, and with
/// `simd128` vectors of 128 bits.
///
///   %s = add <6 x i32> %a, %b       =>    %s0 = add <4 x i32> %a0, %b0
///                                         %s1 = add <4 x i32> %a1, %b1
///
/// Each instruction is first offered to the rewrites of IR/Legalize/Vectors/Rewrites.h,
/// and then split by IR/Legalize/Vectors/Splitter.h.

#ifndef STACKVM_IR_VECTORS_H
#define STACKVM_IR_VECTORS_H

#include "Machine/Subtarget.h"

namespace llvm::StackVM {

constexpr StringLiteral NoScalableVectors =
    "scalable vectors belong to other machines; give the vector a fixed length";

/// Whether \p I has a constant operand that may be computed from vectors, such
/// as `bitcast (<2 x i32> <i32 ptrtoint (ptr @g to i32), i32 1> to i64)`.
bool mayHideVectors(const Instruction &I);
/// Turns such constants into instructions, where lowerVectors will find them.
void exposeVectors(Function &F);

/// Called for the functions in which an instruction has a vector operand or
/// result.
void lowerVectors(Function &F, const StackVMSubtarget &ST, TargetMachine &TM);

} // namespace llvm::StackVM

#endif
