/// \file
/// The part of TargetLowering that the IRTranslator and LLVM's IR passes ask.
/// Nothing here lowers a SelectionDAG.

#ifndef STACKVM_MACHINE_TARGETLOWERING_H
#define STACKVM_MACHINE_TARGETLOWERING_H

#include "llvm/CodeGen/TargetLowering.h"

namespace llvm {
class StackVMSubtarget;
} // namespace llvm

namespace llvm::StackVM {

class StackVMTargetLowering final : public TargetLowering {
public:
  StackVMTargetLowering(const TargetMachine &TM, const StackVMSubtarget &ST);

  bool isSuitableForJumpTable(const SwitchInst *Switch, uint64_t NumCases,
                              uint64_t Range, ProfileSummaryInfo *,
                              BlockFrequencyInfo *) const override;

  bool allowsMisalignedMemoryAccesses(EVT, unsigned, Align,
                                      MachineMemOperand::Flags,
                                      unsigned *Fast) const override;
};

} // namespace llvm::StackVM

#endif
