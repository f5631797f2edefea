/// \file
/// Moves instructions to where Stackify can keep their results on the stack.
/// The code is right without this pass.
///
/// Expects selected SSA with bare pads, and leaves it so. No instruction leaves
/// its block, and effects keep their order. SchedulePlan.h decides.
///
///   %a = I32_LOAD %p                %b = I32_MUL %x, %y
///   %b = I32_MUL %x, %y       =>    %a = I32_LOAD %p
///   %c = I32_SUB %b, %a             %c = I32_SUB %b, %a

#include "Machine/Subtarget.h"
#include "Stack/BlockReader.h"
#include "Stack/SchedulePlan.h"
#include "Stack/Stack.h"

using namespace llvm;
using namespace llvm::StackVM;

static void swapOperands(MachineInstr &MI) {
  const TargetInstrInfo &TII = *MI.getMF()->getSubtarget().getInstrInfo();
  auto [Result, Left, Right] = MI.getFirst3Regs();
  MI.setDesc(TII.get(swappedOpcode(MI.getDesc())));
  MI.getOperand(1).setReg(Right);
  MI.getOperand(2).setReg(Left);
}

void StackVM::schedule(MachineFunction &MF) {
  using Point = MachineBasicBlock::iterator;
  BlockReader Reader(MF.getRegInfo());
  for (MachineBasicBlock &MBB : MF) {
    Reader.read(MBB);
    unsigned NumTerminators = range_size(MBB.terminators());
    if (Reader.Instructions.size() < NumTerminators + 2)
      continue;
    SchedulePlan Plan = planSchedule(Reader.Block, NumTerminators);
    for (unsigned Op : Plan.Swapped)
      swapOperands(*Reader.Instructions[Op]);

    // Operations only move down, so constants stay above their users. Each
    // takes along the debug values that follow it.
    Point Below = MBB.end();
    for (unsigned Op : reverse(Plan.Order)) {
      Point First = Reader.Instructions[Op];
      Point End = next_nodbg(First, Below);
      if (End != Below)
        MBB.splice(Below, &MBB, First, End);
      Below = First;
    }
  }
}
