#include "Machine/RegisterInfo.h"
#include "Machine/FrameLowering.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

#define GET_REGINFO_TARGET_DESC
#include "StackVMGenRegisterInfo.inc"

using namespace llvm;
using namespace llvm::StackVM;

const MCPhysReg *
StackVMRegisterInfo::getCalleeSavedRegs(const MachineFunction *) const {
  static constexpr MCPhysReg EmptyList = 0;
  return &EmptyList;
}

BitVector StackVMRegisterInfo::getReservedRegs(const MachineFunction &) const {
  return BitVector(getNumRegs(), true);
}

bool StackVMRegisterInfo::eliminateFrameIndex(MachineBasicBlock::iterator, int,
                                              unsigned, RegScavenger *) const {
  reportFatalInternalError("StackVM: only stackvm-frame lowers frame indices");
}

Register StackVMRegisterInfo::getFrameRegister(const MachineFunction &) const {
  return {};
}
