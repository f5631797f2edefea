#include "IR/References.h"
#include "ABI/Variables.h"
#include "IR/Features.h"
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

static void replaceWith(Instruction &I, Value *Replacement) {
  I.replaceAllUsesWith(Replacement);
  I.eraseFromParent();
}

constexpr const char *InMemoryByABI =
    "a reference cannot be in linear memory, where variadic arguments and "
    "several results go; make it a parameter, or the only result";

static bool holdsReference(Type *T, const DataLayout &DL) {
  while (T->isArrayTy())
    T = T->getArrayElementType();
  return any_of(leavesOf(T, DL),
                [](Type *Leaf) { return isReference(Leaf->getScalarType()); });
}

/// Why an object cannot describe \p Variable, or nothing.
static std::string obstacleTo(const GlobalVariable &Variable,
                              const StackVMSubtarget &ST) {
  if (Variable.getAddressSpace() != VariableSpace)
    return isReference(Variable.getValueType())
               ? "a reference cannot be in linear memory; only load and store "
                 "the "
                 "variable"
               : "";
  std::optional<VariableType> Type = variableTypeOf(Variable, ST);
  if (!Type)
    return "address space 1 takes one value, or an array of references";
  if (!ST.hasReferenceTypes() &&
      (Type->Length || isReference(Variable.getValueType())))
    return needsFeature("a reference", "reference-types");
  if (Variable.hasInitializer() && !Variable.getInitializer()->isNullValue() &&
      !isa<UndefValue>(Variable.getInitializer()))
    return "a global or table in an object starts as zero; set it in a "
           "constructor";
  if (Variable.hasExternalWeakLinkage())
    return "an imported global or table cannot be weak";
  return "";
}

/// Replaces \p Access, a load or a store of \p Variable, with a marker. The
/// optimiser may have changed its type to another of the same size.
static void lowerAccess(Instruction &Access, GlobalVariable &Variable) {
  Module &M = *Variable.getParent();
  Type *T = Variable.getValueType(), *Accessed = getLoadStoreType(&Access);
  if (T != Accessed &&
      !CastInst::isBitOrNoopPointerCastable(T, Accessed, M.getDataLayout()))
    return; // The selector refuses it.

  IRBuilder<> B(&Access);
  if (auto *Store = dyn_cast<StoreInst>(&Access)) {
    B.CreateCall(
        M.getOrInsertFunction((GlobalSetMarker + to_string(*T)).str(),
                              B.getVoidTy(), Variable.getType(), T),
        {&Variable, B.CreateBitOrPointerCast(Store->getValueOperand(), T)});
    Store->eraseFromParent();
    return;
  }
  Value *Read = B.CreateCall(
      M.getOrInsertFunction((GlobalGetMarker + to_string(*T)).str(), T,
                            Variable.getType()),
      &Variable);
  replaceWith(Access, B.CreateBitOrPointerCast(Read, Accessed));
}

/// The arguments after the pointer give the type: its results, a token, and its
/// parameters. They are lowered as a function of that type would have them.
static void lowerTypeTest(CallInst &Test, const StackVMSubtarget &ST) {
  SmallVector<Type *> Results, Params, *Types = &Results;
  for (const Use &Argument : drop_begin(Test.args()))
    if (Argument->getType()->isTokenTy())
      Types = &Params;
    else
      Types->push_back(Argument->getType());

  bool NamesSeveral = Results.size() > 1 && ST.hasMultivalue();
  Signature Sig(FunctionType::get(StructType::get(Test.getContext(), Results),
                                  Params,
                                  /*isVarArg=*/false),
                CallingConv::C, AttributeList(),
                NamesSeveral ? ResultPlace::Stack : resultPlaceOf(nullptr, ST),
                Test.getDataLayout(), ST);
  SmallString<32> Name(RefTestMarker);
  for (ValType Type : Sig.Results)
    Name += infoOf(Type).Letter;
  Name += '.';
  for (ValType Type : Sig.Params)
    Name += infoOf(Type).Letter;

  IRBuilder<> B(&Test);
  Type *FuncRef = B.getPtrTy(FuncRefSpace);
  replaceWith(Test,
              B.CreateCall(Test.getModule()->getOrInsertFunction(
                               Name, Test.getType(), FuncRef),
                           B.CreateAddrSpaceCast(Test.getOperand(0), FuncRef)));
}

void StackVM::lowerReferences(Module &M, const StackVMSubtarget &ST) {
  makeGlobalsOfReferences(M);
  for (GlobalVariable &Variable : M.globals()) {
    if (std::string Obstacle = obstacleTo(Variable, ST); !Obstacle.empty())
      reportError(Variable, Obstacle);
    if (!variableTypeOf(Variable, ST))
      continue;
    for (User *U : SmallSetVector<User *, 8>(from_range, Variable.users()))
      if (getLoadStorePointerOperand(U) == &Variable)
        lowerAccess(*cast<Instruction>(U), Variable);
  }
  for (Function &F : M)
    if (Type *T = F.getReturnType();
        !F.isDeclaration() && (T->isAggregateType() || T->isVectorTy()) &&
        holdsReference(T, M.getDataLayout()) &&
        Signature(F, ST).HasResultPointer)
      refuseBody(F, InMemoryByABI);
  if (Function *Test =
          Intrinsic::getDeclarationIfExists(&M, Intrinsic::wasm_ref_test_func))
    for (User *Call : make_early_inc_range(Test->users()))
      lowerTypeTest(*cast<CallInst>(Call), ST);
}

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
  case Instruction::Invoke:
    if (isReference(cast<CallBase>(I).getCalledOperand()->getType()))
      defineCallTable(*I.getModule());
    return passesReferenceInMemory(cast<CallBase>(I), ST) ? InMemoryByABI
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

Error StackVM::lowerReferenceValues(Function &F, const StackVMSubtarget &ST) {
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
    return createStringError(needsFeature("a reference", "reference-types"));
  for (Instruction *I : reverse(Work))
    if (const char *Obstacle = lowerUse(*I, ST))
      return createStringError(Obstacle);
  return Error::success();
}
