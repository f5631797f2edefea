/// \file
/// Generic vector instructions, as IR.
///
/// IR can say `i16x8.extend_low_i8x16_s` only by way of an <8 x i8>, and a
/// plugin cannot add intrinsics. So IR/Vectors calls functions of reserved
/// names, and CallLowering makes one generic instruction of each call:
///
///   %w = call <8 x i16> @"llvm.stackvm.extend_low_s ..."(<16 x i8> %v)
///   %w:(<8 x s16>) = G_STACKVM_EXTEND_LOW_S %v
///
/// The arguments are the instruction's operands. G_ICMP and G_FCMP take their
/// predicate as an i32, and yield lanes as wide as those that they compare.
/// G_STACKVM_PACK casts its arguments to a type that travels as the same parts.

#ifndef STACKVM_MACHINE_VECTOROPS_H
#define STACKVM_MACHINE_VECTOROPS_H

#include "MCTargetDesc/MCTargetDesc.h"
#include "llvm/IR/InstrTypes.h"

namespace llvm::StackVM {

/// The function that stands for \p Opcode.
Function *declareVectorOp(Module &M, unsigned Opcode, FunctionType *Type);

/// The opcode that \p V stands for, if it is a call of such a function.
std::optional<unsigned> vectorOpOf(const Value *V);

} // namespace llvm::StackVM

#endif
