/// \file
/// Runs the InstructionSelector over a function, users before their operands,
/// and erases what the patterns have left without a user.
///
/// Expects legal generic instructions whose registers have banks. Leaves the
/// machine's instructions in SSA form, still on virtual registers, and no
/// marker but those of `asm` statements. What cannot be selected is refused.
///
///   %q:int, %r:int = G_STACKVM_CALL @divmod, %a, %b, &ii.ii
///     =>  %q:i32, %r:i32 = CALL @divmod, %a, %b

#include "llvm/CodeGen/GlobalISel/InstructionSelect.h"
#include "GISel/GISel.h"
#include "GISel/Generic.h"
#include "Machine/Function.h"
#include "Machine/ValueTypes.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Whether \p MI takes a global or a table for something in memory.
static bool needsAddressOfVariable(const MachineInstr &MI) {
  if (const auto *Access = dyn_cast<GMemOperation>(&MI))
    return Access->getMMO().getAddrSpace() == VariableSpace;
  return MI.getOpcode() == G_GLOBAL_VALUE || MI.getOpcode() == G_PTR_ADD;
}

static std::string whyNotSelected(const MachineInstr &MI) {
  if (needsAddressOfVariable(MI))
    return "a WebAssembly global or table has no address; load or store a "
           "global whole and by name, and reach a table through intrinsics";
  if (const auto *Call = dyn_cast<GIntrinsic>(&MI)) {
    StringRef Name = Intrinsic::getBaseName(Call->getIntrinsicID());
    if (Name.starts_with("llvm.wasm.table."))
      return (Name + " needs the name of a table of its type").str();
    if (Name.starts_with("llvm.wasm.memory."))
      return (Name + " needs memory 0, and the type of an address").str();
    return ("WebAssembly has no operation for " + Name).str();
  }
  return "WebAssembly has no operation for '" + describe(MI) + "'";
}

namespace {

class StackVMInstructionSelect : public LeanStage<InstructionSelect> {
public:
  StackVMInstructionSelect() : LeanStage(CodeGenOptLevel::None) {}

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

MachineFunctionPass *StackVM::createInstructionSelect(StageObserver Observer) {
  return new Observed<StackVMInstructionSelect>(std::move(Observer));
}
