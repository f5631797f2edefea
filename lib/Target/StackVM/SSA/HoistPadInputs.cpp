/// \file
/// An unwind edge leaves its block at the last call, but what earlier stages
/// make for a phi they put at the block's end. This moves it before the call.

#include "Machine/Unwinding.h"
#include "SSA/Passes.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

static void hoistAbove(MachineInstr &Call) {
  MachineBasicBlock &MBB = *Call.getParent();
  const MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  SmallPtrSet<const MachineInstr *, 4> Hoisted;
  auto IsNeededByPad = [&](const MachineOperand &Result) {
    return any_of(MRI.use_nodbg_instructions(Result.getReg()),
                  [&](const MachineInstr &User) {
                    return (User.isPHI() && User.getParent()->isEHPad() &&
                            MBB.isSuccessor(User.getParent())) ||
                           Hoisted.contains(&User);
                  });
  };
  MachineBasicBlock::iterator Place = Call;
  for (MachineInstr &MI : make_early_inc_range(reverse(MBB))) {
    if (&MI == &Call)
      break;
    if (none_of(MI.defs(), IsNeededByPad))
      continue;
    Hoisted.insert(&MI);
    MBB.splice(Place, &MBB, MI);
    Place = MI;
  }
}

void StackVM::hoistPadInputs(MachineFunction &MF) {
  for (MachineBasicBlock &MBB : MF)
    if (MBB.hasEHPadSuccessor())
      hoistAbove(*lastCallOrThrow(MBB));
}
