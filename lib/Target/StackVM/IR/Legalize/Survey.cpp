#include "IR/Legalize/Survey.h"
#include "IR/Legalize/Legalize.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Whether \p T is a scalar for which some operations have to be expanded.
static bool isRare(const Type *T) {
  if (T->isIntegerTy())
    return isBeyondRuntime(T);
  return T->isFloatingPointTy() && !T->isFloatTy() && !T->isDoubleTy();
}

bool StackVM::mayNeedLowering(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    const Function *Callee = Call->getCalledFunction();
    return !Callee || Callee->isIntrinsic() || Callee->isVarArg() ||
           hasSpecialOperands(*Call);
  }
  if (isa<BinaryOperator, UnaryOperator, FCmpInst, CastInst>(I))
    return (isRare(I.getType()) || isRare(I.getOperand(0)->getType())) &&
           !isa<BitCastInst>(I);
  if (const auto *Slot = dyn_cast<AllocaInst>(&I))
    return Slot->isSwiftError();
  return isa<SwitchInst, VAArgInst>(I) || I.isAtomic();
}

bool StackVM::mayHoldVectors(const Type *T) {
  return T->isVectorTy() ||
         (T->isAggregateType() && any_of(T->subtypes(), [](const Type *Member) {
            return Member->isVectorTy() || Member->isAggregateType();
          }));
}

bool StackVM::mayUseVectors(const Instruction &I) {
  return mayHoldVectors(I.getType()) ||
         any_of(I.operand_values(),
                [](const Value *V) { return mayHoldVectors(V->getType()); });
}

/// Whether \p I has a constant operand that may be computed from vectors, such
/// as `bitcast (<2 x i32> <i32 ptrtoint (ptr @g to i32), i32 1> to i64)`.
static bool mayHideVectors(const Instruction &I) {
  return any_of(I.operand_values(), [](const Value *V) {
    return isCompoundConstant(V) &&
           any_of(cast<Constant>(V)->operand_values(), [](const Value *Part) {
             return Part->getType()->isVectorTy() || isCompoundConstant(Part);
           });
  });
}

/// References, and the addresses of globals, are pointers to other spaces.
static bool mayUseReferences(const Instruction &I) {
  auto IsForeign = [](const Value *V) {
    const auto *T = dyn_cast<PointerType>(V->getType());
    return T && T->getAddressSpace() != 0;
  };
  return IsForeign(&I) || any_of(I.operand_values(), IsForeign);
}

Survey::Findings *Survey::operator->() {
  if (!std::exchange(IsStale, false))
    return &Known;
  Known = {};
  for (Instruction &I : instructions(*Subject)) {
    Known.HasVectors |= mayUseVectors(I);
    Known.MayHideVectors |= mayHideVectors(I);
    Known.HasLargeAggregates |= movesLargeAggregate(I);
    Known.HasReferences |= mayUseReferences(I);
    if (mayNeedLowering(I))
      Known.Operations.push_back(&I);
  }
  return &Known;
}
