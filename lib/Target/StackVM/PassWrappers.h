/// \file
/// Makes a pass of a plain function, so that the stage folders hold only what
/// their passes do. The wrapper registers the pass for `-run-pass` and
/// `-stop-after`, and holds it to its contract.

#ifndef STACKVM_PASSWRAPPERS_H
#define STACKVM_PASSWRAPPERS_H

#include "Check/Forms.h"
#include "IR/Legalize/Survey.h"
#include "Machine/Function.h"
#include "Machine/Subtarget.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/Target/CGPassBuilderOption.h"

namespace llvm::StackVM {

/// Whether -verify-machineinstrs was given, which turns on contracts and the
/// checker.
inline bool isVerifying() {
  static const bool Asked =
      getCGPassBuilderOption().VerifyMachineCode.value_or(false);
  return Asked;
}

enum class Runs : uint8_t { Always, IfOptimized };

struct Contract {
  /// As `-run-pass` and `-stop-after` spell it.
  StringRef Name;
  Form Expects, Leaves;
  Runs When = Runs::Always;

  /// Stops the compiler if \p Input is not in the form that the pass expects.
  template <typename... Code>
  void checkInput(const LLVMContext &Context, const Code &...Input) const {
    if (isTested(Context))
      if (std::string Breach = findBreach(Expects, Input...); !Breach.empty())
        reportFatalUsageError(Name + " expects " + Breach);
  }

  template <typename... Code>
  void checkOutput(const LLVMContext &Context, const Code &...Output) const {
    if (isTested(Context))
      if (std::string Breach = findBreach(Leaves, Output...); !Breach.empty())
        reportFatalInternalError(Name + " must leave " + Breach);
  }

private:
  /// What has been refused is left in any form, and no output is kept.
  static bool isTested(const LLVMContext &Context) {
    return !Context.getDiagHandlerPtr()->HasErrors;
  }
};

template <void (&Run)(Module &, TargetMachine &)>
struct ModuleWrapper final : ModulePass {
  static inline char ID = 0;
  static inline Contract Terms;
  ModuleWrapper() : ModulePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }

  bool runOnModule(Module &M) override {
    auto &TM = getAnalysis<TargetPassConfig>().template getTM<TargetMachine>();
    if (isVerifying())
      Terms.checkInput(M.getContext(), M, TM);
    Run(M, TM);
    if (isVerifying())
      Terms.checkOutput(M.getContext(), M, TM);
    return true;
  }
};

template <void (&Run)(Function &, Survey &, const StackVMSubtarget &)>
struct FunctionWrapper final : FunctionPass {
  static inline char ID = 0;
  static inline Contract Terms;
  FunctionWrapper() : FunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.addRequired<Survey>();
    AU.setPreservesAll(); // The pipeline keeps no other analysis of IR.
  }

  bool runOnFunction(Function &F) override {
    // These are the same for all functions, and looking them up takes time.
    if (!ST) {
      TM = &getAnalysis<TargetPassConfig>().template getTM<TargetMachine>();
      ST = &TM->getSubtarget<StackVMSubtarget>(F);
      Found = &getAnalysis<Survey>();
    }
    Found->turnTo(F);
    if (isVerifying())
      Terms.checkInput(F.getContext(), F, *TM);
    Run(F, *Found, *ST);
    if (isVerifying())
      Terms.checkOutput(F.getContext(), F, *TM);
    return true;
  }

  bool doFinalization(Module &) override {
    ST = nullptr;
    return false;
  }

  const TargetMachine *TM = nullptr;
  const StackVMSubtarget *ST = nullptr;
  Survey *Found = nullptr;
};

template <void (&Run)(MachineFunction &)>
struct MachineWrapper final : MachineFunctionPass {
  static inline char ID = 0;
  static inline Contract Terms;
  MachineWrapper() : MachineFunctionPass(ID) {}

  // No pass in the pipeline keeps an analysis of machine code.
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (Terms.When == Runs::IfOptimized && !isOptimized(MF))
      return false;
    if (isVerifying())
      Terms.checkInput(MF.getFunction().getContext(), MF);
    Run(MF);
    if (isVerifying())
      Terms.checkOutput(MF.getFunction().getContext(), MF);
    return true;
  }
};

/// Holds one of LLVM's four stages to its contract. Under `-run-pass`, LLVM
/// makes the stage itself, without this.
inline auto holdTo(const Contract &Terms) {
  return [&Terms](const MachineFunction &MF, bool IsAfter) {
    if (!isVerifying())
      return;
    const Function &F = MF.getFunction();
    if (IsAfter)
      Terms.checkOutput(F.getContext(), MF);
    else if (MF.empty()) // Not translated yet.
      Terms.checkInput(F.getContext(), F, MF.getTarget());
    else
      Terms.checkInput(F.getContext(), MF);
  };
}

/// A row of the table in Pipeline.cpp.
template <typename Wrapper> struct Registered : RegisterPass<Wrapper> {
  Registered(StringRef Name, StringRef Title, Form Expects, Form Leaves,
             Runs When = Runs::Always)
      : RegisterPass<Wrapper>(Name, Title) {
    Wrapper::Terms = {Name, Expects, Leaves, When};
  }
};

template <auto &Run> using OnModule = Registered<ModuleWrapper<Run>>;
template <auto &Run> using OnFunction = Registered<FunctionWrapper<Run>>;
template <auto &Run> using OnMIR = Registered<MachineWrapper<Run>>;

} // namespace llvm::StackVM

#endif
