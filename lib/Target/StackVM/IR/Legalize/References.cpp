/// \file
/// References as values. One can be passed, returned, chosen and compared with
/// null, but it has no bits: it cannot lie in linear memory, or be a number.

#include "ABI/Variables.h"
#include "IR/IR.h"
#include "IR/Legalize/Legalize.h"
#include "IR/Promotion.h"
#include "Support/Diagnostics.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Allocas of references, and those in address space 1, stand for locals.
static void promoteLocals(Function &F) {
  SmallVector<AllocaInst *> Locals;
  for (Instruction &I : instructions(F)) {
    auto *Local = dyn_cast<AllocaInst>(&I);
    if (!Local || (Local->getAddressSpace() != VariableSpace &&
                   !isReference(Local->getAllocatedType())))
      continue;
    // Nothing else can see a local.
    for (User *U : Local->users())
      if (auto *Load = dyn_cast<LoadInst>(U))
        Load->setVolatile(false);
      else if (auto *Store = dyn_cast<StoreInst>(U))
        Store->setVolatile(false);
    if (isAllocaPromotable(Local))
      Locals.push_back(Local);
  }
  if (!Locals.empty())
    promoteVariables(F, Locals, /*MustLeaveMemory=*/true);
}

/// The `select` that takes references has no spelling in LLVM's assembly.
static void lowerSelect(SelectInst &Select) {
  BasicBlock *Head = Select.getParent();
  Instruction *Then = SplitBlockAndInsertIfThen(Select.getCondition(), &Select,
                                                /*Unreachable=*/false);
  PHINode *Choice = IRBuilder<>(&Select).CreatePHI(Select.getType(), 2);
  Choice->addIncoming(Select.getTrueValue(), Then->getParent());
  Choice->addIncoming(Select.getFalseValue(), Head);
  replaceWith(Select, Choice);
}

/// Returns false unless \p Compare only asks whether a reference is null.
static bool lowerComparison(ICmpInst &Compare) {
  Value *Tested = Compare.getOperand(0), *Null = Compare.getOperand(1);
  if (isa<ConstantPointerNull>(Tested))
    std::swap(Tested, Null);
  if (!Compare.isEquality() || !isa<ConstantPointerNull>(Null))
    return false;
  IRBuilder<> B(&Compare);
  Value *IsNull = B.CreateIntrinsic(Null->getType()->getPointerAddressSpace() ==
                                            FuncRefSpace
                                        ? Intrinsic::wasm_ref_is_null_func
                                        : Intrinsic::wasm_ref_is_null_extern,
                                    Tested);
  replaceWith(Compare, B.CreateICmp(Compare.getInversePredicate(), IsNull,
                                    B.getInt32(0)));
  return true;
}

static void defineCallTable(Module &M) {
  if (M.getNamedValue(FuncRefCallTableName))
    return;
  Type *T = ArrayType::get(PointerType::get(M.getContext(), FuncRefSpace), 1);
  auto *Table = new GlobalVariable(
      M, T, /*isConstant=*/false, GlobalValue::LinkOnceODRLinkage,
      Constant::getNullValue(T), FuncRefCallTableName, nullptr,
      GlobalValue::NotThreadLocal, VariableSpace);
  Table->setVisibility(GlobalValue::HiddenVisibility);
}

static bool passesReferenceInMemory(const CallBase &Call,
                                    const StackVMSubtarget &ST) {
  const DataLayout &DL = Call.getDataLayout();
  FunctionType *Type = Call.getFunctionType();
  if (isa<IntrinsicInst>(Call) || Call.isInlineAsm())
    return false;
  return any_of(
             drop_begin(Call.args(), Type->getNumParams()),
             [&](const Use &U) { return holdsReference(U->getType(), DL); }) ||
         (holdsReference(Call.getType(), DL) &&
          Signature(Type, Call.getCallingConv(), Call.getAttributes(),
                    resultPlaceOf(functionBehind(Call.getCalledOperand()), ST),
                    DL, ST)
              .HasResultPointer);
}

/// Lowers \p I, which has a reference. Returns why it cannot be, or null.
static const char *lowerUse(Instruction &I, const StackVMSubtarget &ST) {
  switch (I.getOpcode()) {
  case Instruction::Select:
    lowerSelect(cast<SelectInst>(I));
    return nullptr;
  case Instruction::ICmp:
    return lowerComparison(cast<ICmpInst>(I))
               ? nullptr
               : "a reference can only be compared with null";
  case Instruction::Call:
    if (isReference(cast<CallBase>(I).getCalledOperand()->getType()))
      defineCallTable(*I.getModule());
    return passesReferenceInMemory(cast<CallBase>(I), ST)
               ? ReferenceInMemoryByABI
               : nullptr;
  case Instruction::Load:
  case Instruction::Store:
    return "a reference cannot be in linear memory; keep it in a table";
  case Instruction::GetElementPtr:
  case Instruction::IntToPtr:
  case Instruction::PtrToAddr:
  case Instruction::PtrToInt:
    return "a reference is not a number; use its index in a table";
  default:
    return nullptr;
  }
}

void StackVM::lowerReferenceValues(Function &F, const StackVMSubtarget &ST) {
  promoteLocals(F);
  auto HoldsReference = [&](const Value *V) {
    Type *T = V->getType();
    return T->isAggregateType() ? holdsReference(T, F.getDataLayout())
                                : isReference(T);
  };
  SmallVector<Instruction *> Work;
  for (Instruction &I : instructions(F))
    if (HoldsReference(&I) || any_of(I.operand_values(), HoldsReference))
      Work.push_back(&I);
  if (!Work.empty() && !ST.hasReferenceTypes())
    return refuseBody(F, needsFeature("a reference", "reference-types"));
  for (Instruction *I : reverse(Work))
    if (const char *Obstacle = lowerUse(*I, ST))
      return refuseBody(F, Obstacle);
}
