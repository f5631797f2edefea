/// \file
/// Keeps a long constant with several uses in a local.
///
/// Expects each constant once, in the entry block, as CleanUp leaves it. Leaves
/// a COPY of those that are worth keeping: Stackify makes a constant again at
/// each use, but not a copy of one.
///
///   %k = I32_CONST @table              %k = I32_CONST @table
///   CALL @f, %k                  =>    %c = COPY %k
///   CALL @g, %k                        CALL @f, %c
///                                      CALL @g, %c

#include "Machine/Subtarget.h"
#include "SSA/Placement.h"
#include "SSA/SSA.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;

void StackVM::poolConstants(MachineFunction &MF) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  Placement Places(MF);
  for (MachineInstr &MI : make_early_inc_range(MF.front())) {
    if (!MI.isMoveImmediate())
      continue;
    Register Kept = MI.getOperand(0).getReg();
    MachineBasicBlock *Home = Places.homeFor(Kept, constantSize(MI));
    if (!Home)
      continue;
    MI.getOperand(0).setReg(MRI.cloneVirtualRegister(Kept));
    auto Place = Home == &MF.front()
                     ? std::next(MachineBasicBlock::iterator(MI))
                     : startOf(*Home);
    BuildMI(*Home, Place, DebugLoc(),
            MF.getSubtarget().getInstrInfo()->get(COPY), Kept)
        .addUse(MI.getOperand(0).getReg());
  }
}
