#include "Machine/TargetLowering.h"
#include "Machine/Subtarget.h"
#include "Support/Limits.h"

using namespace llvm;
using namespace llvm::StackVM;

StackVMTargetLowering::StackVMTargetLowering(const TargetMachine &TM,
                                             const StackVMSubtarget &ST)
    : TargetLowering(TM, ST) {
  addRegisterClass(MVT::i32, &I32RegClass);
  addRegisterClass(MVT::i64, &I64RegClass);
  addRegisterClass(MVT::f32, &F32RegClass);
  addRegisterClass(MVT::f64, &F64RegClass);
  computeRegisterProperties(ST.getRegisterInfo());

  setBooleanContents(ZeroOrOneBooleanContent);
  setMaxDivRemBitWidthSupported(128);
  setMaxLargeFPConvertBitWidthSupported(128);
  setMinimumJumpTableEntries(2);
}

bool StackVMTargetLowering::isSuitableForJumpTable(const SwitchInst *Switch,
                                                   uint64_t NumCases,
                                                   uint64_t Range,
                                                   ProfileSummaryInfo *,
                                                   BlockFrequencyInfo *) const {
  // The IRTranslator would truncate a wider selector before checking its range.
  if (Switch->getCondition()->getType()->getIntegerBitWidth() > 32)
    return false;
  // A table costs a byte for each value in its range.
  constexpr uint64_t BytesPerTest = 8, BytesPerTable = 9;
  return Range < MaxBranchTableSize &&
         BytesPerTable + Range <= BytesPerTest * NumCases;
}

bool StackVMTargetLowering::allowsMisalignedMemoryAccesses(
    EVT, unsigned, Align, MachineMemOperand::Flags, unsigned *Fast) const {
  if (Fast)
    *Fast = 1;
  return true;
}
