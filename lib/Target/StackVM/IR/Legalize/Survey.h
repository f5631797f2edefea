/// \file
/// The one walk over a function that the three legalizing passes share.
///
/// Most functions need little from them or nothing, so a walk for each would
/// cost more than their work. A pass that changes the function says so, and the
/// next question walks it again.

#ifndef STACKVM_IR_LEGALIZE_SURVEY_H
#define STACKVM_IR_LEGALIZE_SURVEY_H

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instruction.h"
#include "llvm/Pass.h"

namespace llvm::StackVM {

/// The widest integer that compiler-rt divides and converts.
constexpr unsigned MaxRuntimeBits = 128;

inline bool isBeyondRuntime(const Type *T) {
  return T->isIntegerTy() && T->getIntegerBitWidth() > MaxRuntimeBits;
}

/// A quick test that passes every scalar operation that has to be lowered.
bool mayNeedLowering(const Instruction &I);

/// Whether \p T is a vector, or an aggregate that may hold one.
bool mayHoldVectors(const Type *T);
bool mayUseVectors(const Instruction &I);

inline bool isCompoundConstant(const Value *V) {
  return isa<ConstantExpr, ConstantAggregate>(V);
}

class Survey final : public ImmutablePass {
public:
  struct Findings {
    /// What mayNeedLowering(), in the function's order.
    SmallVector<Instruction *, 32> Operations;
    bool HasVectors = false;
    /// A constant may be computed from vectors.
    bool MayHideVectors = false;
    bool HasLargeAggregates = false;
    bool HasReferences = false;
  };

  static inline char ID = 0;
  Survey() : ImmutablePass(ID) {}

  Findings *operator->();
  void invalidate() { IsStale = true; }

  /// Makes \p F the function that questions are about.
  void turnTo(Function &F) {
    if (std::exchange(Subject, &F) != &F)
      invalidate();
  }

private:
  Function *Subject = nullptr;
  Findings Known;
  bool IsStale = true;
};

} // namespace llvm::StackVM

#endif
