/// \file
/// What LLVM must know of the stack in linear memory. SSA/Frame.cpp builds the
/// frames.

#ifndef STACKVM_MACHINE_FRAMELOWERING_H
#define STACKVM_MACHINE_FRAMELOWERING_H

#include "llvm/CodeGen/TargetFrameLowering.h"

namespace llvm {

class StackVMFrameLowering final : public TargetFrameLowering {
public:
  StackVMFrameLowering()
      : TargetFrameLowering(StackGrowsDown, Align(16), /*LAO=*/0, Align(16)) {}

  // LLVM's PrologEpilogInserter, which would call these, does not run.
  void emitPrologue(MachineFunction &, MachineBasicBlock &) const override {}
  void emitEpilogue(MachineFunction &, MachineBasicBlock &) const override {}

  // DWARF gives a stack object as an offset from the frame base.
  DwarfFrameBase getDwarfFrameBase(const MachineFunction &MF) const override;
  StackOffset getFrameIndexReference(const MachineFunction &MF, int Object,
                                     Register &FrameRegister) const override;

protected:
  bool hasFPImpl(const MachineFunction &) const override { return false; }
};

} // namespace llvm

#endif
