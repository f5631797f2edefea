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

MachineFunctionPass *createTranslator();
MachineFunctionPass *createLegalizer();
MachineFunctionPass *createRegBankSelect();
MachineFunctionPass *createInstructionSelect();

void widenIntegers(MachineFunction &MF);
void combine(MachineFunction &MF);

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

} // namespace llvm::StackVM

#endif
