/// \file
/// Sends each jump straight to where it ends up, past blocks that only jump on.
///
/// Expects stack code with numbered locals, and leaves it so. Many such blocks
/// were only there to tell a phi's inputs apart, and have turned out to need no
/// copy. If all the ways of a branch now lead to one block, it becomes a jump.
///
///   bb.0: JUMP_IF %c, %bb.1; JUMP %bb.2        bb.0: JUMP_IF %c, %bb.3
///   bb.1: JUMP %bb.3                     =>          JUMP %bb.2

#include "Control/Control.h"
#include "Machine/Blocks.h"
#include "Machine/Subtarget.h"
#include "Support/DisjointSets.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Turns a branch whose ways all lead to one block into a jump.
static void dropCondition(MachineBasicBlock &MBB) {
  MachineInstr &Branch = *MBB.getFirstTerminator();
  MachineBasicBlock &Target = **MBB.succ_begin();
  MBB.erase(std::next(MachineBasicBlock::iterator(Branch)), MBB.end());
  while (Branch.getNumOperands() != 1)
    Branch.removeOperand(Branch.getNumOperands() - 1);
  Branch.setDesc(MBB.getParent()->getSubtarget().getInstrInfo()->get(DROP));
  MBB.removeSuccessor(&Target);
  appendJump(MBB, Target);
}

void StackVM::threadJumps(MachineFunction &MF) {
  if (MF.size() == 1)
    return;
  // Each block's leader is where a jump to it ends up.
  DisjointSets Destinations(MF.getNumBlockIDs());
  bool HasEmpty = false;
  for (MachineBasicBlock &MBB : drop_begin(MF))
    if (auto First = MBB.getFirstNonDebugInstr();
        First != MBB.end() && First->getOpcode() == JUMP) {
      // In an empty loop this joins the last block to itself.
      Destinations.join(
          Destinations.leader(First->getOperand(0).getMBB()->getNumber()),
          MBB.getNumber());
      HasEmpty = true;
    }
  if (!HasEmpty)
    return;

  auto Destination = [&](MachineBasicBlock *MBB) {
    return MF.getBlockNumbered(Destinations.leader(MBB->getNumber()));
  };
  for (MachineBasicBlock &MBB : MF) {
    if (all_of(MBB.successors(),
               [&](auto *To) { return Destination(To) == To; }))
      continue;
    redirect(MBB, Destination);
    if (MBB.succ_size() == 1 && MBB.getFirstTerminator()->getOpcode() != JUMP)
      dropCondition(MBB);
  }
  eraseUnreachableBlocks(MF, flowGraphOf(MF));
}
