/// \file
/// Gives each function the type that its open channels make, and rebuilds its
/// calls and returns.

#include "ABI/Signature.h"
#include "IR/Optimize/MultiValue/Boundary.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::StackVM;
using namespace llvm::StackVM::MultiValue;

/// Returns the value that went into \p C at \p At.
static Value *takeInlet(const Channel &C, Value *At) {
  Instruction *Inlet = C.Inlets.lookup(At);
  Value *V = Inlet->getOperand(0);
  Inlet->eraseFromParent();
  return V;
}

static void replaceOutlet(const Channel &C, Value *At, Value *V) {
  Instruction *Outlet = C.Outlets.lookup(At);
  Outlet->replaceAllUsesWith(V);
  Outlet->eraseFromParent();
}

/// Lists what the new parameters have, given what the old ones had.
template <typename T>
static SmallVector<T, 8> mapParameters(const Boundary &Change, unsigned Count,
                                       function_ref<T(unsigned)> OfKept,
                                       function_ref<T(const Channel &)> OfNew) {
  SmallVector<T, 8> List;
  for (unsigned I = 0; I != Count; ++I) {
    const auto *Found = Change.Parameters.find(I);
    if (Found == Change.Parameters.end())
      List.push_back(OfKept(I));
    else
      for (const Channel *C : Found->second)
        List.push_back(OfNew(*C));
  }
  return List;
}

static FunctionType *newType(const Boundary &Change) {
  FunctionType *Old = Change.F->getFunctionType();
  Type *Result = Old->getReturnType();
  if (Change.Results) {
    auto Members =
        map_to_vector(*Change.Results, [](const Channel *C) { return C->Ty; });
    Result = Members.empty() ? Type::getVoidTy(Old->getContext())
             : Members.size() == 1
                 ? Members.front()
                 : StructType::get(Old->getContext(), Members);
  }
  auto Params = mapParameters<Type *>(
      Change, Old->getNumParams(),
      [&](unsigned I) { return Old->getParamType(I); },
      [](const Channel &C) { return C.Ty; });
  return FunctionType::get(Result, Params, Old->isVarArg());
}

/// The attributes of the function, or of a call with \p Count arguments.
static AttributeList newAttributes(const Boundary &Change, AttributeList Old,
                                   unsigned Count) {
  LLVMContext &Context = Change.F->getContext();
  auto Params = mapParameters<AttributeSet>(
      Change, Count,
      [&](unsigned I) {
        return Old.getParamAttrs(I).removeAttribute(Context,
                                                    Attribute::Returned);
      },
      [](const Channel &) { return AttributeSet(); });
  // `allocsize` names parameters by their positions.
  return AttributeList::get(
      Context, Old.getFnAttrs().removeAttribute(Context, Attribute::AllocSize),
      Change.Results ? AttributeSet() : Old.getRetAttrs(), Params);
}

static void replaceReturn(ReturnInst &Old, Value *Result, GlueBuilder &B) {
  B.SetInsertPoint(&Old);
  if (Result && !Result->getType()->isVoidTy())
    B.CreateRet(Result);
  else
    B.CreateRetVoid();
  Old.eraseFromParent();
}

static void rewriteCall(CallBase &Old, const Boundary &Change, Function &Callee,
                        Boundaries &All) {
  GlueBuilder &B = All.Builder;
  auto Arguments = mapParameters<Value *>(
      Change, Old.arg_size(), [&](unsigned I) { return Old.getArgOperand(I); },
      [&](const Channel &C) { return takeInlet(C, &Old); });
  SmallVector<OperandBundleDef, 1> Bundles;
  Old.getOperandBundlesAsDefs(Bundles);
  CallBase *New;
  if (auto *Invoke = dyn_cast<InvokeInst>(&Old)) {
    New = InvokeInst::Create(&Callee, Invoke->getNormalDest(),
                             Invoke->getUnwindDest(), Arguments, Bundles, "",
                             Old.getIterator());
  } else {
    New = CallInst::Create(&Callee, Arguments, Bundles, "", Old.getIterator());
    cast<CallInst>(New)->setTailCallKind(cast<CallInst>(Old).getTailCallKind());
  }
  New->setCallingConv(Old.getCallingConv());
  New->setAttributes(
      newAttributes(Change, Old.getAttributes(), Old.arg_size()));
  New->copyMetadata(Old, {LLVMContext::MD_dbg, LLVMContext::MD_prof});

  if (!Change.Results) {
    Old.replaceAllUsesWith(New);
  } else if (ReturnInst *Return = All.TailReturns.lookup(&Old)) {
    replaceReturn(*Return, New, B);
  } else {
    for (auto [I, C] : enumerate(*Change.Results)) {
      B.SetInsertPoint(C->Outlets.lookup(&Old));
      replaceOutlet(*C, &Old,
                    Change.Results->size() == 1 ? New
                                                : B.CreateExtractValue(New, I));
    }
  }
  Old.eraseFromParent();
}

static void rewriteReturns(const Boundary &Change, Type *T, GlueBuilder &B) {
  const Channels &Results = *Change.Results;
  for (ReturnInst *Return : Change.Returns) {
    B.SetInsertPoint(Return);
    Value *Whole = Results.size() > 1 ? PoisonValue::get(T) : nullptr;
    for (auto [I, C] : enumerate(Results)) {
      Value *Member = takeInlet(*C, Return);
      Whole = Whole ? B.CreateInsertValue(Whole, Member, I) : Member;
    }
    replaceReturn(*Return, Whole, B);
  }
}

static Function &moveBody(const Boundary &Change) {
  Function &Old = *Change.F;
  Function *New = Function::Create(newType(Change), Old.getLinkage(),
                                   Old.getAddressSpace());
  Old.getParent()->getFunctionList().insert(Old.getIterator(), New);
  New->copyAttributesFrom(&Old);
  New->setComdat(Old.getComdat());
  New->setAttributes(
      newAttributes(Change, Old.getAttributes(), Old.arg_size()));
  New->copyMetadata(&Old, 0);
  New->takeName(&Old);
  New->splice(New->begin(), &Old);
  if (Change.Results)
    setResultPlace(*New, ResultPlace::Stack);

  Argument *Next = New->arg_begin();
  for (Argument &Param : Old.args()) {
    const auto *Found = Change.Parameters.find(Param.getArgNo());
    if (Found == Change.Parameters.end()) {
      Next->takeName(&Param);
      Param.replaceAllUsesWith(Next++);
      continue;
    }
    // Only debug records are left to name it.
    Param.replaceAllUsesWith(PoisonValue::get(Param.getType()));
    for (const Channel *C : Found->second)
      replaceOutlet(*C, &Old, Next++);
  }

  // A debugger must not call it by the ABI, nor look there for its result.
  if (DISubprogram *Program = New->getSubprogram();
      Program && Program->getType())
    Program->replaceType(MDNode::replaceWithPermanent(
        Program->getType()->cloneWithCC(dwarf::DW_CC_nocall)));
  return *New;
}

static void remarkChanged(const Function &F, const StackVMSubtarget &ST) {
  OptimizationRemarkEmitter(&F).emit([&] {
    Signature Sig(F, ST);
    return OptimizationRemark(PassName, "AsValues", &F)
           << "'" << ore::NV("Function", &F)
           << "' exchanges values instead of memory (parameters: "
           << ore::NV("Parameters", Sig.Params.size())
           << ", results: " << ore::NV("Results", Sig.Results.size()) << ")";
  });
}

void MultiValue::rewriteSignatures(Boundaries &All) {
  auto IsClosed = [](const Channel *C) { return C->IsClosed; };
  for (Boundary &Change : All.Functions) {
    for (Channels &List : make_second_range(Change.Parameters))
      erase_if(List, IsClosed);
    if (Change.Results)
      erase_if(*Change.Results, IsClosed);

    Function &New = moveBody(Change);
    if (Change.Results)
      rewriteReturns(Change, New.getReturnType(), All.Builder);
    for (CallBase *Call : Change.Facts->Calls)
      rewriteCall(*Call, Change, New, All);
    remarkChanged(New, *Change.Facts->ST);
    Change.F->eraseFromParent();
  }

  SmallVector<WeakTrackingVH, 32> Unused;
  for (Value *V : All.Builder.Glue)
    if (isa_and_nonnull<Instruction>(V) && V->use_empty())
      Unused.emplace_back(V);
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unused);
}
