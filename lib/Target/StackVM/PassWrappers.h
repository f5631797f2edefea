/// \file
/// Makes a pass of a plain function, so that the stage folders hold only what
/// their passes do.

#ifndef STACKVM_PASSWRAPPERS_H
#define STACKVM_PASSWRAPPERS_H

#include "Machine/Function.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/TargetPassConfig.h"

namespace llvm::StackVM {

template <void (&Run)(Module &, TargetMachine &)>
class ModuleStep final : public ModulePass {
public:
  static inline char ID = 0;
  ModuleStep() : ModulePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }

  bool runOnModule(Module &M) override {
    Run(M, getAnalysis<TargetPassConfig>().template getTM<TargetMachine>());
    return true;
  }
};

enum StepRuns : uint8_t { Always, IfOptimized };

template <void (&Run)(MachineFunction &), StepRuns Runs = Always>
class MachineStep final : public MachineFunctionPass {
public:
  static inline char ID = 0;
  static constexpr StepRuns When = Runs;
  MachineStep() : MachineFunctionPass(ID) {}

  // No pass in the pipeline keeps an analysis of machine code.
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (When == Always || isOptimized(MF))
      Run(MF);
    return true;
  }
};

/// Declaring one of these makes its pass known to `-run-pass` and
/// `-stop-after`.
template <void (&Run)(Module &, TargetMachine &)>
using OnModule = RegisterPass<ModuleStep<Run>>;
template <void (&Run)(MachineFunction &), StepRuns Runs = Always>
using OnFunction = RegisterPass<MachineStep<Run, Runs>>;

} // namespace llvm::StackVM

#endif
