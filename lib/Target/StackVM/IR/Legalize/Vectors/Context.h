/// \file
/// What the steps of vector lowering share within one function.

#ifndef STACKVM_IR_LEGALIZE_VECTORS_CONTEXT_H
#define STACKVM_IR_LEGALIZE_VECTORS_CONTEXT_H

#include "Machine/Subtarget.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Instructions.h"

namespace llvm::StackVM {

inline bool isMask(const Type *T) {
  return T->isVectorTy() && T->isIntOrIntVectorTy(1);
}

/// Returns \p V, or any fixed value where it is poison.
inline Value *withoutPoison(IRBuilderBase &B, Value *V) {
  if (isa<UndefValue>(V))
    return Constant::getNullValue(V->getType());
  return isGuaranteedNotToBePoison(V) ? V : B.CreateFreeze(V);
}

struct VectorContext {
  VectorContext(Function &F, const StackVMSubtarget &ST) : F(F), ST(ST) {}

  /// The type of the v128s that hold a value of type \p T, or null if that is
  /// no vector or scalars hold it. A mask may have lanes of any other width.
  FixedVectorType *v128For(Type *T) const;

  /// Whether one instruction does \p I to each v128 of its operands.
  bool hasInstructionFor(const Instruction &I) const;

  /// Memory in the frame, for use until the next call of this.
  Value *scratch(uint64_t Bytes);

  Function &F;
  const StackVMSubtarget &ST;
  /// The vector that the scratch memory holds, and in which block.
  std::pair<const Value *, const BasicBlock *> Spilled;

private:
  AllocaInst *Scratch = nullptr;
};

} // namespace llvm::StackVM

#endif
