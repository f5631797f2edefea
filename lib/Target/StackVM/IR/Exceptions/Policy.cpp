#include "IR/Exceptions/Policy.h"
#include "Support/Diagnostics.h"
#include "Support/StockOptions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::StackVM;

constexpr StringLiteral WasmCatches = "wasm-enable-eh";
constexpr StringLiteral WasmJumps = "wasm-enable-sjlj";
constexpr StringLiteral JavaScriptCatches = "enable-emscripten-cxx-exceptions";
constexpr StringLiteral JavaScriptJumps = "enable-emscripten-sjlj";

bool StackVM::hasPads(const Function &F) {
  return F.hasPersonalityFn() && any_of(F, std::mem_fn(&BasicBlock::isEHPad));
}

bool StackVM::hasLandingPads(const Function &F) {
  return F.hasPersonalityFn() &&
         any_of(F, std::mem_fn(&BasicBlock::isLandingPad));
}

/// Clang writes landing pads for destructors and `noexcept` even where nobody
/// has asked for exceptions, so those do not count.
static bool isHandler(const BasicBlock &BB) {
  const LandingPadInst *Pad = BB.getLandingPadInst();
  if (!Pad)
    return BB.isEHPad();
  bool Terminates = any_of(BB, [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return Call &&
           Call->getCalledOperand()->getName() == "__clang_call_terminate";
  });
  return Pad->getNumClauses() && Pad->isCatch(0) && !Terminates;
}

void StackVM::discardPads(Function &F, bool &HasWarned) {
  if (!HasWarned && any_of(F, isHandler)) {
    HasWarned = true;
    reportWarning(F, "exception handlers are discarded, here and in the rest "
                     "of the module; to keep them, compile with "
                     "-fwasm-exceptions");
  }
  for (BasicBlock &BB : F)
    if (auto *Invoke = dyn_cast<InvokeInst>(BB.getTerminator()))
      changeToCall(Invoke);
  EliminateUnreachableBlocks(F);
}

Policy::Policy(const Module &M, const StackVMSubtarget &ST) {
  // Only -fwasm-exceptions makes funclets, so they speak for themselves.
  KeepsFunclets = stockOption(WasmCatches).value_or(true);
  MayDiscard = !KeepsFunclets;
  LowersJumps = stockOption(WasmJumps).value_or(ST.hasExceptionHandling());
  // Landing pads are what clang writes if nobody has chosen. WASI's runtime can
  // throw, so its handlers count unless the CPU was chosen to exclude them.
  auto HasHandler = [](const Function &F) {
    return F.hasPersonalityFn() && any_of(F, isHandler);
  };
  KeepsLandingPads =
      KeepsFunclets && (ST.hasExceptionHandling() ||
                        (M.getTargetTriple().isOSWASI() &&
                         ST.hasReferenceTypes() && any_of(M, HasHandler)));
}

bool Policy::keepsPads(const Function &F) const {
  return hasLandingPads(F) ? KeepsLandingPads : KeepsFunclets;
}

JavaScriptPolicy::JavaScriptPolicy()
    : Catches(stockOption(JavaScriptCatches) == true),
      Jumps(stockOption(JavaScriptJumps) == true) {
  Allowed.insert_range(stockList("emscripten-cxx-exceptions-allowed"));
}

bool JavaScriptPolicy::catchesIn(const Function &F) const {
  return Catches && (Allowed.empty() || Allowed.contains(F.getName()));
}

bool JavaScriptPolicy::reportConflicts(LLVMContext &Context) const {
  // Emscripten has no runtime for these pairs.
  static constexpr std::pair<StringLiteral, StringLiteral> Conflicts[] = {
      {JavaScriptCatches, WasmCatches},
      {JavaScriptCatches, WasmJumps},
      {JavaScriptJumps, WasmJumps}};
  for (auto [One, Other] : Conflicts)
    if (stockOption(One) == true && stockOption(Other) == true) {
      Context.emitError("-" + One + " unwinds through JavaScript, and -" +
                        Other + " does not; remove one of them");
      return true;
    }
  return false;
}

JavaScriptCalls::JavaScriptCalls(const Module &M) {
  if (Wanted.Jumps)
    for (const Function &F : M)
      if (F.callsFunctionThatReturnsTwice())
        Jumpers.insert(&F);
}

bool JavaScriptCalls::mayInclude(const CallBase &Call) const {
  const Function *Caller = Call.getFunction();
  return Jumpers.contains(Caller) ||
         (isa<InvokeInst>(Call) && Wanted.catchesIn(*Caller));
}
