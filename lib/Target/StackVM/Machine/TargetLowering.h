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

  /// With this, LLVM's stack protector does all its work in IR.
  Value *getIRStackGuard(IRBuilderBase &B) const override;

  AtomicExpansionKind
  shouldExpandAtomicRMWInIR(AtomicRMWInst *Update) const override;
  AtomicExpansionKind shouldCastAtomicLoadInIR(LoadInst *Load) const override {
    return castFor(Load->getType());
  }
  AtomicExpansionKind
  shouldCastAtomicStoreInIR(StoreInst *Store) const override {
    return castFor(Store->getValueOperand()->getType());
  }

private:
  /// Only integers have atomic accesses.
  static AtomicExpansionKind castFor(const Type *T) {
    return T->isPtrOrPtrVectorTy() || T->isIntegerTy()
               ? AtomicExpansionKind::None
               : AtomicExpansionKind::CastToInteger;
  }
};

} // namespace llvm::StackVM

#endif
