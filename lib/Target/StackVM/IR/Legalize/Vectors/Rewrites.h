/// \file
/// Rewrites that say an operation in simpler vector IR, of any type.
///
/// Each returns null, having built nothing, if it does not apply. Otherwise it
/// returns the instruction's replacement, or any value if it has no result.

#ifndef STACKVM_IR_LEGALIZE_VECTORS_REWRITES_H
#define STACKVM_IR_LEGALIZE_VECTORS_REWRITES_H

#include "IR/Legalize/Vectors/Context.h"
#include "IR/Legalize/Vectors/V128Builder.h"
#include "llvm/Analysis/TargetFolder.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm::StackVM {

/// Builds before the instruction that is being rewritten. Its folder leaves no
/// cast of a constant vector as a constant expression.
struct Rewriter : IRBuilder<TargetFolder> {
  Rewriter(Instruction &I, VectorContext &Context)
      : IRBuilder(I.getContext(), TargetFolder(I.getDataLayout())),
        Vectors(Context) {
    SetInsertPoint(&I);
  }

  Value *slice(Value *Vector, unsigned First, unsigned Count) {
    return CreateShuffleVector(Vector, createSequentialMask(First, Count, 0));
  }

  /// Applies \p ID, which takes v128s, to each 128 bits of \p Operands.
  Value *onEachV128(Intrinsic::ID ID, Type *ResultLane,
                    ArrayRef<Value *> Operands);

  VectorContext &Vectors;
};

/// Idioms.cpp: several operations that are one instruction together.
Value *fuse(Instruction &I, Rewriter &B);
/// A shorter vector than \p V whose lanes have the same sum, or else \p V.
Value *sumPairs(Value *V, unsigned LeastLanes, Rewriter &B);

/// Formulas.cpp: what the machine lacks but can do in a few instructions.
Value *emulate(Instruction &I, Rewriter &B);

/// CrossLane.cpp: reductions, permutations and the making of masks.
Value *expandCrossLane(IntrinsicInst &Call, Rewriter &B);
/// A mask of \p Count lanes, of which the first \p Limit are set.
Value *lanesBelow(Value *Limit, unsigned Count, Rewriter &B);
Value *countLeadingZeroLanes(Value *Vector, Type *Result, Rewriter &B);

/// Masked.cpp: operations that skip some lanes.
Value *expandMasked(IntrinsicInst &Call, Rewriter &B);

inline Value *rewrite(Instruction &I, VectorContext &Context) {
  Rewriter B(I, Context);
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    for (auto *Expand : {expandCrossLane, expandMasked})
      if (Value *Result = Expand(*Call, B))
        return Result;
  if (!Context.v128For(I.getType()))
    return nullptr;
  if (Value *Result = fuse(I, B))
    return Result;
  return Context.hasInstructionFor(I) ? nullptr : emulate(I, B);
}

} // namespace llvm::StackVM

#endif
