/// \file
/// Keeps a long constant in a local, if one block uses it several times.
///
/// Expects each constant once, in the entry block, as CleanUp leaves it. Leaves
/// a COPY in each block where it is worth keeping: Stackify makes a constant
/// again at each use, but not a copy of one.
///
///   %k = F64_CONST 0.1                 %k = F64_CONST 0.1
///   CALL @f, %k                  =>    %c = COPY %k
///   CALL @g, %k                        CALL @f, %c
///                                      CALL @g, %c
///
/// Keeping it for a whole function would save more bytes, but not once they are
/// compressed. And a baseline compiler would store it on paths that never use
/// it.

#include "Machine/Blocks.h"
#include "Machine/Subtarget.h"
#include "SSA/SSA.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace llvm::StackVM;

/// The size of a get or a tee.
constexpr unsigned AccessBytes = 2;

/// Repeating a shorter constant, or saving less, compresses better.
constexpr unsigned MinBytes = 5, MinSaving = 5;

/// Saving bytes must not bring a function near to the limit on locals.
constexpr unsigned MaxKept = 1024;

void StackVM::poolConstants(MachineFunction &MF) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  unsigned NumKept = 0;
  for (MachineInstr &MI : make_early_inc_range(MF.front())) {
    unsigned Bytes = MI.isMoveImmediate() ? constantSize(MI) : 0;
    if (Bytes < MinBytes || NumKept == MaxKept)
      continue;
    Register Constant = MI.getOperand(0).getReg();
    SmallMapVector<MachineBasicBlock *, SmallVector<MachineOperand *, 4>, 4>
        UsesIn;
    for (MachineOperand &Use : MRI.use_nodbg_operands(Constant))
      if (!Use.getParent()->isPHI())
        UsesIn[Use.getParent()->getParent()].push_back(&Use);

    bool IsKept = false;
    for (auto &[MBB, Uses] : UsesIn) {
      if (MBB->isEHPad() ||
          Bytes + AccessBytes * Uses.size() + MinSaving > Bytes * Uses.size())
        continue;
      Register Kept = MRI.cloneVirtualRegister(Constant);
      for (MachineOperand *Use : Uses)
        Use->setReg(Kept);
      BuildMI(*MBB,
              MBB->isEntryBlock() ? std::next(MachineBasicBlock::iterator(MI))
                                  : startOf(*MBB),
              DebugLoc(), MF.getSubtarget().getInstrInfo()->get(COPY), Kept)
          .addUse(Constant);
      IsKept = true;
    }
    NumKept += IsKept;
  }
}
