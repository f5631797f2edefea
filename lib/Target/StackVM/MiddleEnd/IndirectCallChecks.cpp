/// \file
/// Lowers the tests of -fsanitize=cfi-icall.
///
/// LLVM's own lowering gives the functions of one type neighbouring addresses,
/// and tests for a range. Here the linker hands out addresses, in an order of
/// its own. So each object lists the functions whose address it takes in one
/// section for each type, the linker joins the lists, and a test searches:
///
///   %ok = call i1 @llvm.type.test(ptr %f, metadata !"_ZTSFiiE")
///     =>  %ok = call i1 @stackvm.is_listed(%f, @__start_cfi_X, @__stop_cfi_X)
///
/// Tests of virtual tables are about data, and stay for LLVM.

#include "IR/Features.h"
#include "MiddleEnd/MiddleEnd.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MD5.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace llvm::StackVM;

/// The types that \p Object has been declared to be a member of.
static SmallVector<Metadata *, 2> typesOf(const GlobalObject &Object) {
  SmallVector<MDNode *, 2> Entries;
  Object.getMetadata(LLVMContext::MD_type, Entries);
  return map_to_vector<2>(
      Entries, [](MDNode *Entry) { return Entry->getOperand(1).get(); });
}

/// A type that other files can name has its mangled name. Any other is a node,
/// and all its members are in this module.
static bool isFunctionType(Metadata *Type,
                           const SmallPtrSetImpl<Metadata *> &OfVariables) {
  auto *Name = dyn_cast<MDString>(Type);
  if (!Name)
    return !OfVariables.contains(Type);
  StringRef Mangled = Name->getString();
  return Mangled.starts_with("_ZTSF") ||
         (Mangled.starts_with("_ZTSM") && !Mangled.ends_with(".virtual"));
}

/// Defines `i1 (ptr function, ptr begin, ptr end)`.
static Function *defineSearch(Function &Caller) {
  Module &M = *Caller.getParent();
  IRBuilder<> B(M.getContext());
  Type *Pointer = B.getPtrTy();
  Function *Search = Function::Create(
      FunctionType::get(B.getInt1Ty(), {Pointer, Pointer, Pointer}, false),
      Function::LinkOnceODRLinkage, "stackvm.is_listed", M);
  Search->setVisibility(GlobalValue::HiddenVisibility);
  copyFeatures(Caller, *Search);
  auto Block = [&] { return BasicBlock::Create(M.getContext(), "", Search); };
  BasicBlock *Entry = Block(), *Loop = Block(), *Done = Block();
  B.SetInsertPoint(Entry);
  B.CreateBr(Loop);

  // No list is empty.
  B.SetInsertPoint(Loop);
  PHINode *At = B.CreatePHI(Pointer, 2);
  Value *IsFound = B.CreateICmpEQ(B.CreateLoad(Pointer, At), Search->getArg(0));
  Value *Next = B.CreateConstGEP1_32(Pointer, At, 1);
  At->addIncoming(Search->getArg(1), Entry);
  At->addIncoming(Next, Loop);
  B.CreateCondBr(B.CreateOr(IsFound, B.CreateICmpUGE(Next, Search->getArg(2))),
                 Done, Loop);

  B.SetInsertPoint(Done);
  B.CreateRet(IsFound);
  return Search;
}

namespace {

/// What one module knows of one function type.
struct Members {
  SmallVector<Constant *, 4> Functions;
  SmallVector<CallInst *, 4> Tests;
};

} // namespace

static GlobalVariable *defineList(Module &M, ArrayRef<Constant *> Functions) {
  auto *Pointer = PointerType::getUnqual(M.getContext());
  // The linker gives bounds only to a section that has something in it.
  Constant *NoFunction = ConstantExpr::getIntToPtr(
      Constant::getAllOnesValue(M.getDataLayout().getIntPtrType(Pointer)),
      Pointer);
  if (Functions.empty())
    Functions = NoFunction;
  auto *T = ArrayType::get(Pointer, Functions.size());
  auto *List =
      new GlobalVariable(M, T, /*isConstant=*/true, GlobalValue::PrivateLinkage,
                         ConstantArray::get(T, Functions), "cfi");
  List->setAlignment(M.getDataLayout().getABITypeAlign(Pointer));
  return List;
}

void StackVM::lowerIndirectCallChecks(Module &M) {
  // Clang sets this flag whenever it checks indirect calls.
  if (!M.getModuleFlag("CFI Canonical Jump Tables"))
    return;
  MapVector<Metadata *, Members> Types;
  for (Function &F : M) {
    if (F.hasAddressTaken())
      for (Metadata *Type : typesOf(F))
        Types[Type].Functions.push_back(&F);
    F.eraseMetadata(LLVMContext::MD_type);
  }
  SmallPtrSet<Metadata *, 16> OfVariables;
  for (GlobalVariable &Variable : M.globals())
    OfVariables.insert_range(typesOf(Variable));
  if (Function *Test =
          Intrinsic::getDeclarationIfExists(&M, Intrinsic::type_test))
    for (User *U : Test->users())
      if (Metadata *Type =
              cast<MetadataAsValue>(U->getOperand(1))->getMetadata();
          isFunctionType(Type, OfVariables))
        Types[Type].Tests.push_back(cast<CallInst>(U));

  SmallVector<GlobalValue *> Shared;
  Function *Search = nullptr;
  for (auto &[Type, Own] : Types) {
    GlobalVariable *List = defineList(M, Own.Functions);
    Constant *Begin = List;
    Constant *End = ConstantExpr::getGetElementPtr(
        List->getValueType(), List,
        ConstantInt::get(llvm::Type::getInt32Ty(M.getContext()), 1));
    if (auto *Name = dyn_cast<MDString>(Type)) {
      std::string Section = "cfi_" + utohexstr(MD5Hash(Name->getString()));
      List->setSection(Section);
      Shared.push_back(List);
      auto Bound = [&](StringRef Prefix) {
        GlobalVariable *Symbol = M.getOrInsertGlobal(
            (Prefix + Section).str(), ArrayType::get(List->getType(), 0));
        Symbol->setVisibility(GlobalValue::HiddenVisibility);
        return Symbol;
      };
      Begin = Bound("__start_");
      End = Bound("__stop_");
    }
    for (CallInst *Test : Own.Tests) {
      if (!Search)
        Search = defineSearch(*Test->getFunction());
      SmallVector<OperandBundleDef, 1> Funclet;
      Test->getOperandBundlesAsDefs(Funclet);
      Test->replaceAllUsesWith(IRBuilder<>(Test).CreateCall(
          Search, {Test->getArgOperand(0), Begin, End}, Funclet));
      Test->eraseFromParent();
    }
  }
  appendToUsed(M, Shared);
}
