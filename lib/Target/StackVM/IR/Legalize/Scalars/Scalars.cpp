/// \file
/// Lowers the instructions of one function. One walk finds those that may need
/// it, and what the steps build joins that list.

#include "ABI/Signature.h"
#include "IR/Legalize/Scalars/Scalars.h"
#include "IR/Features.h"
#include "IR/References.h"
#include "IR/Legalize/Legalize.h"
#include "IR/Threads.h"
#include "IR/Vectors.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/IntegerDivision.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Whether \p T is a scalar for which some operations have to be expanded.
static bool isRare(const Type *T) {
  if (T->isIntegerTy())
    return isBeyondRuntime(T);
  return T->isFloatingPointTy() && !T->isFloatTy() && !T->isDoubleTy();
}

static bool hasType(const Instruction &I, function_ref<bool(Type *)> Test) {
  return Test(I.getType()) || any_of(I.operand_values(), [&](const Value *V) {
           return Test(V->getType());
         });
}

/// A quick test that passes all that is lowered.
static bool mayNeedLowering(const Instruction &I) {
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

/// Whether \p T is a vector, or an aggregate that may hold one.
static bool mayHoldVectors(const Type *T) {
  return T->isVectorTy() ||
         (T->isAggregateType() && any_of(T->subtypes(), [](const Type *Member) {
            return Member->isVectorTy() || Member->isAggregateType();
          }));
}

static bool mayUseVectors(const Instruction &I) {
  return mayHoldVectors(I.getType()) ||
         any_of(I.operand_values(),
                [](const Value *V) { return mayHoldVectors(V->getType()); });
}

/// Whether \p I becomes code that only a new walk will find.
static bool isLoweredFirst(const Instruction &I, const StackVMSubtarget &ST) {
  // Adapting a call to its callee may cast to or from a vector.
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    const Function *Callee = functionBehind(Call->getCalledOperand());
    if (Callee && Callee->getFunctionType() != Call->getFunctionType())
      return mayUseVectors(I) ||
             any_of(Callee->getFunctionType()->subtypes(), mayHoldVectors);
    return hasOddVariadics(*Call, ST);
  }
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return Update->isFloatingPointOperation();
  return isa<VAArgInst>(I);
}

namespace {

class FunctionLowering {
public:
  FunctionLowering(Function &F, const StackVMSubtarget &ST)
      : F(F), ST(ST), B(F.getContext(), ConstantFolder(),
                        IRBuilderCallbackInserter([this](Instruction *I) {
                          if (mayNeedLowering(*I))
                            Work.push_back(I);
                        })) {}

  Error run(TargetMachine &TM);

private:
  void survey();
  Error lower(Instruction &I);
  Error lowerIntrinsic(IntrinsicInst &Call);
  Error expand(Instruction &I);

  Function &F;
  const StackVMSubtarget &ST;
  SmallVector<Instruction *, 32> Work;
  IRBuilder<ConstantFolder, IRBuilderCallbackInserter> B;
  bool HasVectors = false, HasLargeAggregates = false, HasReferences = false;
  bool MayHideVectors = false;
};

} // namespace

void FunctionLowering::survey() {
  HasVectors = HasLargeAggregates = HasReferences = MayHideVectors = false;
  Work.clear();
  for (Instruction &I : instructions(F)) {
    HasVectors |= mayUseVectors(I);
    MayHideVectors |= mayHideVectors(I);
    HasLargeAggregates |= movesLargeAggregate(I);
    HasReferences |= mayUseReferences(I);
    if (mayNeedLowering(I))
      Work.push_back(&I);
  }
}

Error FunctionLowering::expand(Instruction &I) {
  if (hasType(I, std::mem_fn(&Type::isVectorTy)))
    return Error::success();
  if (hasType(I,
              [](Type *T) { return T->isX86_FP80Ty() || T->isPPC_FP128Ty(); }))
    return createStringError("x86_fp80 and ppc_fp128 belong to other machines; "
                             "use double or fp128");
  if (I.isIntDivRem()) {
    bool IsQuotient =
        is_contained({Instruction::SDiv, Instruction::UDiv}, I.getOpcode());
    (IsQuotient ? expandDivision : expandRemainder)(cast<BinaryOperator>(&I));
    return Error::success();
  }

  Value *Replacement = expandInteger(B, I);
  if (!Replacement)
    Replacement = expandConversion(B, I, ST);
  if (!Replacement)
    Replacement = expandShortFloat(B, I);
  if (!Replacement && isa<IntrinsicInst>(I))
    Replacement = expandMath(B, cast<IntrinsicInst>(I));
  if (Replacement) {
    I.replaceAllUsesWith(Replacement);
    I.eraseFromParent();
  }
  return Error::success();
}

Error FunctionLowering::lowerIntrinsic(IntrinsicInst &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::lifetime_start:
  case Intrinsic::lifetime_end:
    break;
  case Intrinsic::not_intrinsic: // One of our own reserved names.
    lowerCall(Call, ST);
    break;
  case Intrinsic::memcpy:
  case Intrinsic::memmove:
  case Intrinsic::memset:
    if (ST.hasBulkMemoryOpt())
      guardLength(cast<MemIntrinsic>(Call));
    break;
  case Intrinsic::vacopy:
    lowerVACopy(cast<VACopyInst>(Call));
    break;
  default:
    Expected<bool> IsLowered = lowerEnvironment(B, Call, ST);
    if (!IsLowered)
      return IsLowered.takeError();
    if (!*IsLowered && !Call.getCalledFunction()->isTargetIntrinsic())
      return expand(Call);
  }
  return Error::success();
}

Error FunctionLowering::lower(Instruction &I) {
  B.SetInsertPoint(&I);
  if (auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return lowerIntrinsic(*Intrinsic);
  if (auto *Call = dyn_cast<CallBase>(&I)) {
    if (Call->isInlineAsm())
      lowerInlineAsm(B, *Call, ST);
    else
      lowerCall(*Call, ST);
  } else if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    shapeSwitch(*Switch);
  } else if (auto *Slot = dyn_cast<AllocaInst>(&I)) {
    Slot->setSwiftError(false);
  } else if (auto *Arg = dyn_cast<VAArgInst>(&I)) {
    lowerVAArg(*Arg, ST);
  } else if (I.isAtomic()) {
    lowerAtomic(I, ST);
  } else {
    return expand(I);
  }
  return Error::success();
}

Error FunctionLowering::run(TargetMachine &TM) {
  lowerBlocks(F);
  survey();
  if (MayHideVectors) {
    exposeVectors(F);
    survey();
  }
  if (HasReferences) {
    if (Error Refused = lowerReferenceValues(F, ST))
      return Refused;
    survey();
  }
  if (any_of(Work, [&](Instruction *I) { return isLoweredFirst(*I, ST); })) {
    for (Instruction *I : reverse(Work))
      if (isLoweredFirst(*I, ST))
        cantFail(lower(*I));
    survey();
  }
  if (HasLargeAggregates) {
    keepAggregatesInMemory(F);
    survey();
  }
  if (HasVectors) {
    lowerVectors(F, ST, TM);
    survey();
    // The lanes of a vector of references have only now become references.
    if (HasReferences) {
      if (Error Refused = lowerReferenceValues(F, ST))
        return Refused;
      survey();
    }
  }
  // Splitting a block takes time by what follows the split, so go backwards.
  while (!Work.empty())
    if (Error Refused = lower(*Work.pop_back_val()))
      return Refused;
  return Error::success();
}

void StackVM::lowerFunction(Function &F, const StackVMSubtarget &ST,
                            TargetMachine &TM) {
  if (Error Refused = FunctionLowering(F, ST).run(TM))
    refuseBody(F, toString(std::move(Refused)));
}
