/// \file
/// Lowers the single operations that the IRTranslator cannot take, or for which
/// neither the machine nor its libraries have anything.
///
/// Expects that vectors are split, since each lane may need this. Leaves only
/// operations that the Legalizer has a rule for, and refuses those that have no
/// meaning here. What a step builds joins the list of work, so an expansion may
/// use operations that are expanded in their turn.

#include "IR/Legalize/Scalars/Scalars.h"
#include "IR/IR.h"
#include "Support/Diagnostics.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/IntegerDivision.h"

using namespace llvm;
using namespace llvm::StackVM;

static bool hasType(const Instruction &I, function_ref<bool(Type *)> Test) {
  return Test(I.getType()) || any_of(I.operand_values(), [&](const Value *V) {
           return Test(V->getType());
         });
}

namespace {

class ScalarLowering {
public:
  ScalarLowering(Function &F, ArrayRef<Instruction *> Operations,
                 const StackVMSubtarget &ST)
      : ST(ST), Work(Operations),
        B(F.getContext(), ConstantFolder(),
          IRBuilderCallbackInserter([this](Instruction *I) {
            if (mayNeedLowering(*I))
              Work.push_back(I);
          })) {}

  Error run();

private:
  Error lower(Instruction &I);
  Error lowerIntrinsic(IntrinsicInst &Call);
  Error expand(Instruction &I);

  const StackVMSubtarget &ST;
  SmallVector<Instruction *, 32> Work;
  IRBuilder<ConstantFolder, IRBuilderCallbackInserter> B;
};

} // namespace

Error ScalarLowering::expand(Instruction &I) {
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

Error ScalarLowering::lowerIntrinsic(IntrinsicInst &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::lifetime_start:
  case Intrinsic::lifetime_end:
    break;
  case Intrinsic::not_intrinsic: // A marker.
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

Error ScalarLowering::lower(Instruction &I) {
  B.SetInsertPoint(&I);
  if (auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return lowerIntrinsic(*Intrinsic);
  if (auto *Call = dyn_cast<CallBase>(&I)) {
    if (Call->isInlineAsm())
      lowerInlineAsm(B, *Call, ST);
    else
      lowerCall(cast<CallInst>(*Call), ST);
  } else if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    shapeSwitch(*Switch);
  } else if (auto *Slot = dyn_cast<AllocaInst>(&I)) {
    Slot->setSwiftError(false);
  } else if (I.isAtomic()) {
    lowerAtomic(I, ST);
  } else {
    return expand(I);
  }
  return Error::success();
}

Error ScalarLowering::run() {
  // Splitting a block takes time by what follows the split, so go backwards.
  while (!Work.empty())
    if (Error Refused = lower(*Work.pop_back_val()))
      return Refused;
  return Error::success();
}

void StackVM::legalizeScalars(Function &F, Survey &Found,
                              const StackVMSubtarget &ST) {
  if (Found->Operations.empty())
    return;
  if (Error Refused = ScalarLowering(F, Found->Operations, ST).run())
    refuseBody(F, toString(std::move(Refused)));
  Found.invalidate();
}
