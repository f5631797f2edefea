/// \file
/// Runs the InstructionSelector over a function, users before their operands,
/// and erases what the patterns have left without a user.

#include "llvm/CodeGen/GlobalISel/InstructionSelect.h"
#include "GISel/Generic.h"
#include "GISel/Passes.h"
#include "Machine/Function.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace llvm::StackVM;

static std::string whyNotSelected(const MachineInstr &MI) {
  if (const auto *Call = dyn_cast<GIntrinsic>(&MI))
    return ("WebAssembly has no operation for " +
            Intrinsic::getBaseName(Call->getIntrinsicID()))
        .str();
  return "WebAssembly has no operation for '" + describe(MI) + "'";
}

namespace {

class StackVMInstructionSelect final : public InstructionSelect {
public:
  StackVMInstructionSelect() : InstructionSelect(CodeGenOptLevel::None) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    MachineRegisterInfo &MRI = MF.getRegInfo();
    InstructionSelector &Selector = *MF.getSubtarget().getInstructionSelector();
    Selector.setupMF(MF, nullptr);

    // The blocks are in reverse postorder. What a pattern builds goes before
    // the instruction that it replaces, and is already selected.
    for (MachineBasicBlock &MBB : reverse(MF))
      for (MachineInstr &MI : make_early_inc_range(reverse(MBB))) {
        if (isDead(MI, MRI)) {
          eraseDead(MI, MRI);
        } else if (!Selector.select(MI)) {
          refuse(MF, whyNotSelected(MI));
          return true;
        }
      }
    MRI.clearVirtRegTypes();
    return true;
  }
};

} // namespace

MachineFunctionPass *StackVM::createInstructionSelect() {
  return new StackVMInstructionSelect();
}
