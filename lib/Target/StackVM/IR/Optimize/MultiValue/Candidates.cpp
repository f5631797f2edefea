#include "IR/Optimize/MultiValue/Candidates.h"
#include "ABI/Signature.h"
#include "IR/Exceptions/Policy.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/RuntimeLibcalls.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::StackVM;
using namespace llvm::StackVM::MultiValue;

bool MultiValue::isResultPointer(const Argument &Param) {
  if (!Param.getType()->isPointerTy() ||
      !Param.getParent()->getReturnType()->isVoidTy())
    return false;
  // At -O3 and under LTO, the optimiser takes `sret` from local functions.
  // What clang and rustc write beside it remains.
  return Param.hasStructRetAttr() ||
         (Param.getArgNo() == 0 && !Param.hasByValAttr() &&
          Param.hasAttribute(Attribute::DeadOnUnwind) &&
          !Param.getParent()->hasStructRetAttr());
}

unsigned MultiValue::countValues(Type *T, const DataLayout &DL,
                                 const StackVMSubtarget &ST) {
  unsigned Count = 0;
  for (Type *Leaf : leavesOf(T, DL))
    Count += partsOf(Leaf, ST).Count;
  return Count;
}

void MultiValue::remarkMissed(const Function &F, const Argument *Param,
                              StringRef Reason) {
  OptimizationRemarkEmitter(&F).emit([&] {
    OptimizationRemarkMissed Remark(PassName, "InMemory", &F);
    if (Param && Param->hasByValAttr())
      Remark << "parameter " << ore::NV("Parameter", Param->getArgNo() + 1);
    else
      Remark << "the result";
    return Remark << " of '" << ore::NV("Function", &F)
                  << "' stays in memory: " << ore::NV("Reason", Reason);
  });
}

/// Returns why someone may rely on the type of \p F, or null.
static const char *obstacleToChange(const Function &F,
                                    const JavaScriptCalls &ViaJavaScript) {
  if (!F.hasLocalLinkage() || F.hasFnAttribute("wasm-export-name"))
    return "the function is visible outside the module";
  if (F.hasOptNone() || F.hasFnAttribute(Attribute::Naked))
    return "the function is not to be optimised";
  if (!RTLIB::RuntimeLibcallsInfo::lookupLibcallImplName(F.getName()).empty())
    return "the backend may call the function by its name";
  for (const Use &U : F.uses()) {
    const auto *Call = dyn_cast<CallBase>(U.getUser());
    if (!Call || !Call->isCallee(&U))
      return "the function's address is taken";
    if (Call->getFunctionType() != F.getFunctionType() ||
        Call->getCallingConv() != F.getCallingConv())
      return "a call has another type than the function";
    if (Call->getFunction()->hasOptNone())
      return "a caller is not to be optimised";
    if (ViaJavaScript.mayInclude(*Call))
      return "a call may go through JavaScript";
  }
  if (any_of(F, [](const BasicBlock &BB) { return BB.hasAddressTaken(); }))
    return "the address of one of its labels is taken";
  return nullptr;
}

/// The last instruction before \p End that becomes code, if there is one.
static Instruction *codeBefore(Instruction &End) {
  Instruction *I = End.getPrevNode();
  while (I && I->isLifetimeStartOrEnd())
    I = I->getPrevNode();
  return isa_and_nonnull<PHINode>(I) ? nullptr : I;
}

static bool isGuaranteedTailCall(const CallBase &Call) {
  return Call.isMustTailCall() ||
         (Call.isTailCall() &&
          is_contained({CallingConv::Tail, CallingConv::SwiftTail},
                       Call.getCallingConv()));
}

/// The tail call that ends \p BB and gives \p Return its value, if any does.
static CallInst *tailCallIn(BasicBlock &BB, ReturnInst &Return) {
  auto *Call = dyn_cast_or_null<CallInst>(codeBefore(*BB.getTerminator()));
  if (!Call || !Call->isTailCall() || isa<IntrinsicInst>(Call))
    return nullptr;
  Value *Result = Return.getReturnValue();
  if (Result && Return.getParent() != &BB)
    Result = Result->DoPHITranslation(Return.getParent(), &BB);
  return !Result || Result == Call || Call->isMustTailCall() ? Call : nullptr;
}

/// Gives each tail call that jumps to a return one of its own.
static void unshareReturns(Function &F) {
  for (BasicBlock &BB : F) {
    auto *Return = dyn_cast<ReturnInst>(BB.getTerminator());
    if (!Return || codeBefore(*Return))
      continue;
    for (BasicBlock *From : to_vector(predecessors(&BB)))
      if (auto *Jump = dyn_cast<BranchInst>(From->getTerminator());
          Jump && Jump->isUnconditional() && tailCallIn(*From, *Return))
        FoldReturnIntoUncondBranch(Return, &BB, From);
  }
}

static void findCalls(Function &F, Candidate &C) {
  for (User *U : F.users()) {
    C.Calls.push_back(cast<CallBase>(U));
    C.KeepsParameters |= isGuaranteedTailCall(*C.Calls.back());
  }
  if (C.ST->hasTailCall())
    unshareReturns(F);
  for (BasicBlock &BB : F)
    if (auto *Return = dyn_cast<ReturnInst>(BB.getTerminator()))
      if (CallInst *Call = tailCallIn(BB, *Return);
          Call && (Call->isMustTailCall() || C.ST->hasTailCall())) {
        C.TailCalls.push_back({Call, Return});
        C.KeepsParameters |= isGuaranteedTailCall(*Call);
      }
}

/// A tail call needs both its ends to return alike. Only a function that stays
/// as it is gives up a tail call that is optional, so no cycle of them is lost.
static void keepTailCalls(Candidates &All) {
  auto Changes = [&](Function *F) {
    auto *Found = All.find(F);
    return Found != All.end() && Found->second.ReturnsOnStack;
  };
  SmallVector<Function *> Work;
  auto Keep = [&](Function *F) {
    if (!Changes(F))
      return;
    All[F].ReturnsOnStack = false;
    Work.push_back(F);
    remarkMissed(*F, nullptr, "a tail call ties it to a function that is kept");
  };

  DenseMap<Function *, SmallVector<Function *, 2>> Followers;
  for (auto &[F, C] : All) {
    for (const TailCall &Tail : C.TailCalls)
      if (Function *Callee = Tail.Call->getCalledFunction(); Changes(Callee))
        Followers[Callee].push_back(F);
      else
        Keep(F);
    for (CallBase *Call : C.Calls) {
      if (!isGuaranteedTailCall(*Call))
        continue;
      if (Changes(Call->getFunction()))
        Followers[Call->getFunction()].push_back(F);
      else
        Keep(F);
    }
  }
  while (!Work.empty())
    for (Function *F : Followers.lookup(Work.pop_back_val()))
      Keep(F);
}

/// A quick test that passes every type that is more than one value.
static bool mayBeSeveralValues(const Type *T) {
  return T->isAggregateType() || T->isVectorTy() ||
         T->getPrimitiveSizeInBits().getKnownMinValue() > 64;
}

Candidates MultiValue::findCandidates(Module &M, const TargetMachine &TM) {
  Candidates All;
  JavaScriptCalls ViaJavaScript(M);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    SmallVector<const Argument *, 2> Pointers;
    for (const Argument &Param : F.args())
      if (Param.hasByValAttr() || isResultPointer(Param))
        Pointers.push_back(&Param);
    if (Pointers.empty() && !mayBeSeveralValues(F.getReturnType()))
      continue;

    const auto &ST = TM.getSubtarget<StackVMSubtarget>(F);
    unsigned NumResults = countValues(F.getReturnType(), M.getDataLayout(), ST);
    if (!ST.hasMultivalue() || (Pointers.empty() && NumResults < 2))
      continue;
    bool IsInMemory =
        NumResults > 1 && resultPlaceOf(&F, ST) == ResultPlace::Memory;
    if (const char *Obstacle = obstacleToChange(F, ViaJavaScript)) {
      if (IsInMemory)
        remarkMissed(F, nullptr, Obstacle);
      for (const Argument *Param : Pointers)
        remarkMissed(F, Param, Obstacle);
      continue;
    }

    Candidate &C = All[&F];
    C.ST = &ST;
    C.ReturnsOnStack = NumResults > 1 && NumResults <= MaxValues;
    if (IsInMemory && !C.ReturnsOnStack)
      remarkMissed(F, nullptr, "it is too large");
    findCalls(F, C);
  }
  keepTailCalls(All);
  return All;
}
