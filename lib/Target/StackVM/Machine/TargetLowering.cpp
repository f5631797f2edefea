#include "Machine/TargetLowering.h"
#include "Machine/Subtarget.h"
#include "Support/Limits.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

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
  setMaxAtomicSizeInBitsSupported(64);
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
  // The translator may put up to three more entries in front.
  return Range + 3 < MaxBranchTableSize &&
         BytesPerTable + Range <= BytesPerTest * NumCases;
}

bool StackVMTargetLowering::allowsMisalignedMemoryAccesses(
    EVT, unsigned, Align, MachineMemOperand::Flags, unsigned *Fast) const {
  if (Fast)
    *Fast = 1;
  return true;
}

Value *StackVMTargetLowering::getIRStackGuard(IRBuilderBase &B) const {
  Module &M = *B.GetInsertBlock()->getModule();
  return M.getOrInsertGlobal("__stack_chk_guard", B.getPtrTy());
}

TargetLowering::AtomicExpansionKind
StackVMTargetLowering::shouldExpandAtomicRMWInIR(AtomicRMWInst *Update) const {
  using Op = AtomicRMWInst;
  return is_contained({Op::Xchg, Op::Add, Op::Sub, Op::And, Op::Or, Op::Xor},
                      Update->getOperation())
             ? AtomicExpansionKind::None
             : AtomicExpansionKind::CmpXChg;
}
