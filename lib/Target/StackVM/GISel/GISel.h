/// \file
/// From IR to selected instructions, with a folder for each step.
///
/// The four stages are LLVM's passes by name and by what drives them. The last
/// three replace LLVM's loop over the function with a leaner one. `-run-pass`
/// finds a pass by its name, so it runs LLVM's loop on the same rules.

#ifndef STACKVM_GISEL_GISEL_H
#define STACKVM_GISEL_GISEL_H

#include "Machine/Subtarget.h"
#include "llvm/CodeGen/MachineFunctionPass.h"

namespace llvm::StackVM {

StackVMSubtarget::GlobalISel createGlobalISel(const StackVMSubtarget &ST);

/// Sees each function before a stage runs on it, and again after.
using StageObserver =
    std::function<void(const MachineFunction &, bool IsAfter)>;

MachineFunctionPass *createTranslator(StageObserver Observer);
MachineFunctionPass *createLegalizer(StageObserver Observer);
MachineFunctionPass *createRegBankSelect(StageObserver Observer);
MachineFunctionPass *createInstructionSelect(StageObserver Observer);

void widenIntegers(MachineFunction &MF);
void combine(MachineFunction &MF);
void shareAddresses(MachineFunction &MF);

/// A step of combine().
void mergeStores(MachineBasicBlock &MBB);

/// The base of a stage that keeps LLVM's name and properties, but not its loop.
template <typename Stage> class LeanStage : public Stage {
public:
  using Stage::Stage;

  /// Only LLVM's loop needs the analyses that the stage asks for.
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    // NOLINTNEXTLINE(bugprone-parent-virtual-call)
    MachineFunctionPass::getAnalysisUsage(AU);
  }
};

template <typename Stage> class Observed final : public Stage {
public:
  explicit Observed(StageObserver Observer) : Observer(std::move(Observer)) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    Observer(MF, /*IsAfter=*/false);
    bool HasChanged = Stage::runOnMachineFunction(MF);
    // The pass manager would do this only after the observer has looked.
    MF.getProperties().set(Stage::getSetProperties());
    Observer(MF, /*IsAfter=*/true);
    return HasChanged;
  }

private:
  StageObserver Observer;
};

} // namespace llvm::StackVM

#endif
