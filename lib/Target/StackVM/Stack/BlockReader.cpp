#include "Stack/BlockReader.h"
#include "Machine/Function.h"
#include "Machine/InstrInfo.h"
#include "Machine/Unwinding.h"

using namespace llvm;
using namespace llvm::StackVM;

void BlockReader::read(MachineBasicBlock &MBB) {
  for (Register Reg : Registers)
    ValueOf[Reg.virtRegIndex()] = None;
  Block.clear();
  Instructions.clear();
  Registers.clear();
  Uses.clear();

  const MachineInstr *Unwinder =
      MBB.hasEHPadSuccessor() ? lastCallOrThrow(MBB) : nullptr;
  for (MachineInstr &MI : MBB) {
    if (!isStackOperation(MI))
      continue;
    if (&MI == Unwinder)
      Block.UnwindsAt = Instructions.size();
    Instructions.push_back(&MI);
    Block.addOperation(effectOf(MI)).Commutes =
        MI.getDesc().isCommutable() || MI.getDesc().isCompare();
    for (MachineOperand &Operand : MI.operands()) {
      if (!Operand.isReg())
        continue;
      unsigned &Value = ValueOf[Operand.getReg().virtRegIndex()];
      if (Operand.isUse()) {
        Uses.push_back(&Operand);
        Block.addOperand(Value);
        continue;
      }
      Value = Registers.size();
      Registers.push_back(Operand.getReg());
      Dataflow::Value &Result = Block.addResult();
      // A debugger looks for the frame's base in a local.
      Result.Escapes = MI.getFlag(MachineInstr::FrameSetup) &&
                       !isOptimized(*MBB.getParent());
      for (const MachineOperand &Use :
           MRI.use_nodbg_operands(Operand.getReg())) {
        const MachineInstr &User = *Use.getParent();
        Result.FeedsPhi |= User.isPHI();
        Result.Escapes |= User.isPHI() || User.getParent() != &MBB;
      }
    }
  }
}
