#include "Machine/Function.h"
#include "Machine/Blocks.h"
#include "Machine/Subtarget.h"
#include "Support/Diagnostics.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace llvm::StackVM;

void StackVM::refuse(MachineFunction &MF, const Twine &Cause) {
  reportError(MF.getFunction(), Cause);
  discardBody(MF);
}

void StackVM::discardBody(MachineFunction &MF) {
  MachineFunctionProperties Properties = MF.getProperties();
  MF.reset();
  MF.initTargetMachineFunctionInfo(MF.getSubtarget());
  MF.getProperties().set(Properties.resetFailedISel());
  MF.getRegInfo().freezeReservedRegs();
  BuildMI(&appendBlock(MF), DebugLoc(),
          MF.getSubtarget().getInstrInfo()->get(UNREACHABLE));
}

bool StackVM::isDead(const MachineInstr &MI, const MachineRegisterInfo &MRI) {
  bool HasResult = false;
  for (const MachineOperand &Operand : MI.operands()) {
    if (!Operand.isReg() || !Operand.isDef())
      break;
    if (!MRI.use_nodbg_empty(Operand.getReg()))
      return false;
    HasResult = true;
  }
  return HasResult && effectOf(MI) != Effect::Write;
}

void StackVM::eraseDead(MachineInstr &MI, MachineRegisterInfo &MRI) {
  for (const MachineOperand &Result : MI.defs())
    while (!MRI.use_empty(Result.getReg()))
      MRI.use_begin(Result.getReg())->setReg(Register());
  MI.eraseFromParent();
}
