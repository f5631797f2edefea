/// \file
/// Turns accesses to WebAssembly's globals, and tests of a function's type,
/// into markers.
///
/// In IR a global or a table is a variable in address space 1, and a reference
/// is a pointer into address space 10 or 20. None of them is in linear memory.
///
/// Expects variables of reference type in any address space. Leaves them as
/// globals, and refuses those that an object cannot describe.
///
///   %v = load i32, ptr addrspace(1) @g
///     =>  %v = call i32 @"llvm.stackvm.global.get i32"(ptr addrspace(1) @g)

#include "ABI/Variables.h"
#include "IR/IR.h"
#include "IR/Module/Module.h"
#include "Markers/Markers.h"
#include "Support/Diagnostics.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::StackVM;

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
        M.getOrInsertFunction(nameOf(Marker::GlobalSet, to_string(*T)),
                              B.getVoidTy(), Variable.getType(), T),
        {&Variable, B.CreateBitOrPointerCast(Store->getValueOperand(), T)});
    Store->eraseFromParent();
    return;
  }
  Value *Read = B.CreateCall(
      M.getOrInsertFunction(nameOf(Marker::GlobalGet, to_string(*T)), T,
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
  IRBuilder<> B(&Test);
  Type *FuncRef = B.getPtrTy(FuncRefSpace);
  replaceWith(
      Test, B.CreateCall(
                Test.getModule()->getOrInsertFunction(
                    nameOf(Marker::RefTest, lettersOf(Sig.Results, Sig.Params)),
                    Test.getType(), FuncRef),
                B.CreateAddrSpaceCast(Test.getOperand(0), FuncRef)));
}

void StackVM::lowerGlobals(Module &M, TargetMachine &TM) {
  const StackVMSubtarget &ST = StackVMSubtarget::of(M, TM);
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
      refuseBody(F, ReferenceInMemoryByABI);
  if (Function *Test =
          Intrinsic::getDeclarationIfExists(&M, Intrinsic::wasm_ref_test_func))
    for (User *Call : make_early_inc_range(Test->users()))
      lowerTypeTest(*cast<CallInst>(Call), ST);
}
