/// \file
/// What LLVM must know of registers, on a machine that has none.

#ifndef STACKVM_MACHINE_REGISTERINFO_H
#define STACKVM_MACHINE_REGISTERINFO_H

#include "MCTargetDesc/MCTargetDesc.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

#define GET_REGINFO_HEADER
#include "StackVMGenRegisterInfo.inc"

namespace llvm::StackVM {

class StackVMRegisterInfo final : public StackVMGenRegisterInfo {
public:
  StackVMRegisterInfo() : StackVMGenRegisterInfo(/*RA=*/0) {}

  const MCPhysReg *getCalleeSavedRegs(const MachineFunction *) const override;
  BitVector getReservedRegs(const MachineFunction &) const override;
  bool eliminateFrameIndex(MachineBasicBlock::iterator, int, unsigned,
                           RegScavenger *) const override;
  Register getFrameRegister(const MachineFunction &) const override;
};

} // namespace llvm::StackVM

#endif
