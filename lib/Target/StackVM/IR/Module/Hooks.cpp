/// \file
/// Adds the calls that a build has asked the code generator for.
///
/// Expects an admitted module, whose attributes may name hooks. Leaves plain
/// calls, and no such request:
///
///   "instrument-function-entry-inlined"="mcount"   =>   call void @mcount()
///   call void @llvm.trap() "trap-func-name"="die"  =>   call void @die()
///   gc "shadow-stack", call void @llvm.gcroot      =>   a list of frames

#include "IR/IR.h"
#include "IR/Module/Module.h"
#include "Support/Diagnostics.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/EntryExitInstrumenter.h"

using namespace llvm;
using namespace llvm::StackVM;

/// The hooks that are told which function runs, and where it was called.
static constexpr StringLiteral TracingHooks[] = {"__cyg_profile_func_enter",
                                                 "__cyg_profile_func_exit"};
/// The hooks that take no argument.
static constexpr StringLiteral BareHooks[] = {"__cyg_profile_func_enter_bare",
                                              "mcount", "_mcount", "__mcount"};

/// Declares the hooks that \p F asks for, and returns whether there are any.
static bool declareEntryAndExitHooks(Function &F,
                                     SmallVectorImpl<GlobalValue *> &Hooks) {
  IRBuilder<> B(F.getContext());
  bool HasHook = false;
  for (StringRef Key : {"instrument-function-entry-inlined",
                        "instrument-function-exit-inlined"}) {
    StringRef Name = F.getFnAttribute(Key).getValueAsString();
    if (Name.empty())
      continue;
    bool IsTracing = is_contained(TracingHooks, Name);
    if (!IsTracing && !is_contained(BareHooks, Name)) {
      reportError(F, "LLVM knows no hook named '" + Name +
                         "'; use __cyg_profile_func_enter_bare");
      F.removeFnAttr(Key);
      continue;
    }
    SmallVector<Type *, 2> Params(IsTracing ? 2 : 0, B.getPtrTy());
    FunctionCallee Hook = F.getParent()->getOrInsertFunction(
        Name, FunctionType::get(B.getVoidTy(), Params, false));
    Hooks.push_back(cast<GlobalValue>(Hook.getCallee()));
    HasHook = true;
  }
  return HasHook;
}

/// Calls \p Visit with each trap that names a handler, and with that handler.
static void
forEachHandledTrap(Module &M,
                   function_ref<void(CallInst &, GlobalValue &)> Visit) {
  for (Intrinsic::ID ID :
       {Intrinsic::trap, Intrinsic::debugtrap, Intrinsic::ubsantrap}) {
    Function *Trap = Intrinsic::getDeclarationIfExists(&M, ID);
    if (!Trap)
      continue;
    for (User *U : make_early_inc_range(Trap->users())) {
      auto &Call = *cast<CallInst>(U);
      StringRef Name = Call.getFnAttr("trap-func-name").getValueAsString();
      if (Name.empty())
        continue;
      FunctionCallee Handler = M.getOrInsertFunction(Name, Call.getType());
      Visit(Call, *cast<GlobalValue>(Handler.getCallee()));
    }
  }
}

/// Other machines hand a sanitizer's code to any handler, in a register. Here a
/// call must have its callee's type, so only one that is known to take it does.
static void callTrapHandler(CallInst &Trap, GlobalValue &Handler) {
  IRBuilder<> B(&Trap);
  SmallVector<Value *, 1> Code;
  if (auto *Own = dyn_cast<FunctionType>(Handler.getValueType());
      Own && Own->getNumParams() && Own->getParamType(0)->isIntegerTy())
    Code.push_back(B.CreateZExtOrTrunc(Trap.arg_empty() ? B.getInt8(0)
                                                        : Trap.getArgOperand(0),
                                       Own->getParamType(0)));
  SmallVector<OperandBundleDef, 1> Funclet;
  Trap.getOperandBundlesAsDefs(Funclet);
  auto Params = map_to_vector(Code, std::mem_fn(&Value::getType));
  B.CreateCall(FunctionType::get(B.getVoidTy(), Params, false), &Handler, Code,
               Funclet);
  Trap.eraseFromParent();
}

/// A program cannot see its call stack, so tracing hooks get a null call site.
/// The optimiser may have inlined them, so this holds for the whole module.
static void hideCallSites(Module &M) {
  Function *Site =
      Intrinsic::getDeclarationIfExists(&M, Intrinsic::returnaddress);
  if (!Site || M.getTargetTriple().isOSEmscripten() ||
      none_of(TracingHooks, [&](StringRef N) { return M.getFunction(N); }))
    return;
  for (User *Call : make_early_inc_range(Site->users())) {
    Call->replaceAllUsesWith(Constant::getNullValue(Call->getType()));
    cast<Instruction>(Call)->eraseFromParent();
  }
}

/// The one collector that needs nothing of the machine keeps its roots in a
/// list in memory.
static void lowerShadowStack(Module &M) {
  if (none_of(M, [](const Function &F) {
        return F.hasGC() && F.getGC() == "shadow-stack";
      }))
    return;
  legacy::PassManager Passes;
  Passes.add(createGCLoweringPass());
  Passes.add(createShadowStackGCLoweringPass());
  Passes.run(M);
}

SmallVector<GlobalValue *> StackVM::prepareHooks(Module &M) {
  SmallVector<GlobalValue *> Hooks;
  for (Function &F : M)
    declareEntryAndExitHooks(F, Hooks);
  hideCallSites(M);
  forEachHandledTrap(
      M, [&](CallInst &, GlobalValue &Handler) { Hooks.push_back(&Handler); });
  return Hooks;
}

void StackVM::insertHooks(Module &M, TargetMachine &) {
  FunctionAnalysisManager Unused;
  SmallVector<GlobalValue *> Hooks;
  for (Function &F : M)
    if (!F.isDeclaration() && declareEntryAndExitHooks(F, Hooks))
      EntryExitInstrumenterPass(/*PostInlining=*/true).run(F, Unused);
  hideCallSites(M);
  forEachHandledTrap(M, callTrapHandler);
  lowerShadowStack(M);
  // No later pass has a use for a collector, and LLVM's printer would fail on
  // one that it does not know. What needs another is refused as an intrinsic.
  for (Function &F : M)
    F.clearGC();
}
