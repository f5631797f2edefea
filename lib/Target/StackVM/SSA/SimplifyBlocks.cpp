/// \file
/// Gives the later passes longer blocks, since only within a block can a value
/// stay on the stack. Joins a block to its only predecessor, and returns at
/// once where a jump would lead to a return.
///
/// Expects selected SSA whose frame is built, and leaves it so.
///
///   bb.1: JUMP %bb.3                     bb.1: RETURN %a
///   bb.2: JUMP %bb.3               =>    bb.2: RETURN %b
///   bb.3: %r = PHI %a, %bb.1, %b, %bb.2
///         RETURN %r

#include "Machine/Blocks.h"
#include "Machine/Function.h"
#include "Machine/Subtarget.h"
#include "Machine/Unwinding.h"
#include "SSA/SSA.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace llvm::StackVM;

/// The block that \p MBB always jumps to, if there is one and \p MBB may grow.
static MachineBasicBlock *jumpTarget(MachineBasicBlock &MBB) {
  if (MBB.succ_size() != 1 || MBB.isEHPad() ||
      MBB.getFirstTerminator() == MBB.end() ||
      MBB.getFirstTerminator()->getOpcode() != JUMP)
    return nullptr;
  return *MBB.succ_begin();
}

/// The phi that \p MBB returns, if that is all that it does.
static MachineInstr *returnedPhi(MachineBasicBlock &MBB) {
  if (!hasSingleElement(MBB.phis()))
    return nullptr;
  MachineInstr &Phi = MBB.front(),
               &Return = *next_nodbg(MBB.begin(), MBB.end());
  bool IsReturned = Return.getOpcode() == RETURN &&
                    Return.getNumOperands() == 1 &&
                    Return.getOperand(0).getReg() == Phi.getOperand(0).getReg();
  return IsReturned ? &Phi : nullptr;
}

static void returnEarly(MachineInstr &Phi) {
  MachineBasicBlock &Exit = *Phi.getParent();
  MachineFunction &MF = *Exit.getParent();
  const MachineInstr &Return = Exit.back();
  auto BuildReturn = [&](MachineBasicBlock &MBB, Register Value) {
    BuildMI(&MBB, Return.getDebugLoc(), Return.getDesc()).addUse(Value);
  };

  SmallDenseMap<Register, MachineBasicBlock *, 4> ConstantReturns;
  SmallPtrSet<const MachineBasicBlock *, 8> Gone;
  forEachInput(Phi, [&](MachineOperand &Input, MachineBasicBlock &From) {
    Register Value = Input.getReg();
    MachineInstr &Def = *MF.getRegInfo().getVRegDef(Value);
    if (jumpTarget(From)) {
      From.back().eraseFromParent();
      From.removeSuccessor(&Exit);
      BuildReturn(From, Value);
    } else if (Def.isMoveImmediate() && Def.getParent()->isEntryBlock()) {
      // Any other value may share the phi's local, which costs nothing.
      MachineBasicBlock *&Own = ConstantReturns[Value];
      if (!Own)
        BuildReturn(*(Own = &appendBlock(MF)), Value);
      From.ReplaceUsesOfBlockWith(&Exit, Own);
    } else {
      return;
    }
    Gone.insert(&From);
  });
  if (Exit.pred_empty()) {
    MF.getRegInfo().markUsesInDebugValueAsUndef(Phi.getOperand(0).getReg());
    Exit.eraseFromParent();
  } else {
    removeInputs(Phi,
                 [&](const MachineBasicBlock &B) { return Gone.contains(&B); });
  }
}

/// Appends to \p MBB the blocks that it alone leads to, one after another.
static void absorbSuccessors(MachineBasicBlock &MBB) {
  while (MachineBasicBlock *Next = jumpTarget(MBB)) {
    if (Next->pred_size() != 1 || Next == &MBB)
      return;
    // Only the last call of a block may unwind to its pads.
    if (Next->hasEHPadSuccessor() && (MBB.isEntryBlock() || mayUnwind(MBB)))
      return;
    for (MachineInstr &Phi : make_early_inc_range(Next->phis()))
      replaceWithValue(Phi, Phi.getOperand(1).getReg());
    MBB.back().eraseFromParent();
    MBB.splice(MBB.end(), Next, Next->begin(), Next->end());
    MBB.removeSuccessor(Next);
    MBB.transferSuccessorsAndUpdatePHIs(Next);
    Next->eraseFromParent();
  }
}

void StackVM::simplifyBlocks(MachineFunction &MF) {
  if (MF.size() == 1)
    return;
  // Going backwards, a new return may be in a block that is then found too.
  for (MachineBasicBlock &MBB : make_early_inc_range(reverse(MF)))
    if (MachineInstr *Phi = MBB.succ_empty() ? returnedPhi(MBB) : nullptr)
      returnEarly(*Phi);
  for (MachineBasicBlock &MBB : MF)
    absorbSuccessors(MBB);
}
