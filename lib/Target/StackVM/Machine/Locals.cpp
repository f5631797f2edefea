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
