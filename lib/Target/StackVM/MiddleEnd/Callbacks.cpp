/// \file
/// What StackVM adds to LLVM's optimiser, inside clang and the linker. Ordinary
/// code is left alone, so that both backends are given the same IR.

#include "ABI/Variables.h"
#include "IR/Module/Module.h"
#include "Machine/Unwinding.h"
#include "MiddleEnd/MiddleEnd.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

/// The cost model crashes when a vectoriser asks it about references. Both
/// vectorisers pass over a function that has this attribute.
struct KeepReferencesScalar : PassInfoMixin<KeepReferencesScalar> {
  static PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    auto HoldsReference = [](const Value &V) {
      return isReference(V.getType());
    };
    if (any_of(F.args(), HoldsReference) ||
        any_of(instructions(F), HoldsReference))
      F.addFnAttr(Attribute::NoImplicitFloat);
    return PreservedAnalyses::all();
  }
};

/// The linker reads a bitcode file's symbols, and drops those that nothing
/// uses, before the backend runs.
struct PrepareForLinker : PassInfoMixin<PrepareForLinker> {
  static bool isRequired() { return true; }

  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    adaptMain(M);
    weakenCommonSymbols(M);
    lowerIndirectCallChecks(M);
    // These are first called by code that the backend adds.
    SmallVector<GlobalValue *> Late = prepareHooks(M);
    if (M.getFunction(TerminateName) &&
        any_of(M, std::mem_fn(&Function::hasPersonalityFn))) {
      Type *Pointer = PointerType::getUnqual(M.getContext());
      Late.push_back(cast<GlobalValue>(
          M.getOrInsertFunction(BeginCatchName, Pointer, Pointer).getCallee()));
    }
    // The linker takes any variable of a bitcode file for data, so ThinLTO must
    // not make a symbol of one that is to be a global.
    for (GlobalVariable &Variable : M.globals())
      if (Variable.hasLocalLinkage() && isReference(Variable.getValueType()))
        Late.push_back(&Variable);
    appendToCompilerUsed(M, Late);
    return PreservedAnalyses::none();
  }
};

} // namespace

void StackVM::extendOptimizer(PassBuilder &Builder) {
  Builder.registerVectorizerStartEPCallback(
      [](FunctionPassManager &Passes, OptimizationLevel) {
        Passes.addPass(KeepReferencesScalar());
      });
  Builder.registerOptimizerLastEPCallback([](ModulePassManager &Passes,
                                             OptimizationLevel,
                                             ThinOrFullLTOPhase Phase) {
    if (Phase == ThinOrFullLTOPhase::ThinLTOPreLink ||
        Phase == ThinOrFullLTOPhase::FullLTOPreLink)
      Passes.addPass(PrepareForLinker());
  });
}
