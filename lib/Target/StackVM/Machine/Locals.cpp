#include "Machine/Locals.h"

using namespace llvm;
using namespace llvm::StackVM;

SmallVector<LocalUsage, 32> StackVM::surveyLocals(MachineFunction &MF) {
  SmallVector<LocalUsage, 32> Locals;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      MachineOperand *Local = localOperand(MI);
      if (!Local)
        continue;
      auto Number = static_cast<size_t>(Local->getImm());
      if (Number >= Locals.size())
        Locals.resize(Number + 1);
      if (Locals[Number].Accesses++ == 0)
        Locals[Number].Type =
            typeIndexOf(MI.getOperand(MI.getOpcode() == LOCAL_SET).getReg(),
                        MF.getRegInfo());
    }
  return Locals;
}

std::optional<unsigned> StackVM::frameBaseLocal(const MachineFunction &MF) {
  std::optional<unsigned> Base;
  for (const MachineBasicBlock &MBB : MF) {
    for (const MachineInstr &MI : MBB) {
      if (MI.getOpcode() != LOCAL_SET && MI.getOpcode() != LOCAL_TEE)
        continue;
      auto Number = static_cast<unsigned>(localOperand(MI)->getImm());
      // A local that is written again does not hold the base throughout.
      if (Base == Number)
        return std::nullopt;
      Register Value = MI.getOperand(MI.getNumOperands() - 1).getReg();
      if (!Base &&
          MF.getRegInfo().getVRegDef(Value)->getFlag(MachineInstr::FrameSetup))
        Base = Number;
    }
  }
  return Base;
}
