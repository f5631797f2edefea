#include "Machine/Blocks.h"
#include "Machine/Subtarget.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace llvm::StackVM;

FlowGraph StackVM::flowGraphOf(MachineFunction &MF) {
  MF.RenumberBlocks();
  Lists Edges;
  for (const MachineBasicBlock &MBB : MF) {
    Edges.open();
    for (const MachineBasicBlock *Successor : MBB.successors())
      Edges.add(Successor->getNumber());
  }
  return FlowGraph(std::move(Edges));
}

void StackVM::updateSuccessors(MachineBasicBlock &MBB) {
  SmallSetVector<MachineBasicBlock *, 4> Targets;
  forEachTarget(MBB, [&](MachineOperand &Op) { Targets.insert(Op.getMBB()); });

  SmallPtrSet<MachineBasicBlock *, 4> Kept;
  for (auto *It = MBB.succ_end(); It != MBB.succ_begin();) {
    MachineBasicBlock *Successor = *--It;
    bool IsEdge = Successor->isEHPad() || Targets.contains(Successor);
    if (!IsEdge || !Kept.insert(Successor).second)
      It = MBB.removeSuccessor(It);
  }
  for (MachineBasicBlock *Target : Targets)
    if (!Kept.contains(Target))
      MBB.addSuccessorWithoutProb(Target);
}

void StackVM::redirect(
    MachineBasicBlock &MBB,
    function_ref<MachineBasicBlock *(MachineBasicBlock *)> NewTarget) {
  forEachTarget(MBB,
                [&](MachineOperand &Op) { Op.setMBB(NewTarget(Op.getMBB())); });
  updateSuccessors(MBB);
}

void StackVM::appendJump(MachineBasicBlock &From, MachineBasicBlock &To) {
  const TargetInstrInfo &TII = *From.getParent()->getSubtarget().getInstrInfo();
  BuildMI(&From, DebugLoc(), TII.get(JUMP)).addMBB(&To);
  From.addSuccessorWithoutProb(&To);
}

MachineBasicBlock &StackVM::appendBlock(MachineFunction &MF) {
  MF.push_back(MF.CreateMachineBasicBlock());
  return MF.back();
}

void StackVM::eraseUnreachableBlocks(MachineFunction &MF,
                                     const FlowGraph &Graph) {
  if (Graph.reversePostOrder().size() == Graph.size())
    return;
  SmallVector<MachineBasicBlock *> Dead;
  auto IsDead = [&](const MachineBasicBlock &MBB) {
    return !Graph.isReachable(MBB.getNumber());
  };
  for (MachineBasicBlock &MBB : MF) {
    if (IsDead(MBB))
      Dead.push_back(&MBB);
    else if (any_of(make_pointee_range(MBB.predecessors()), IsDead))
      for (MachineInstr &Phi : MBB.phis())
        removeInputs(Phi, IsDead);
  }
  for (MachineBasicBlock *MBB : Dead)
    while (!MBB->succ_empty())
      MBB->removeSuccessor(std::prev(MBB->succ_end()));
  for (MachineBasicBlock *MBB : Dead)
    MBB->eraseFromParent();
}

MachineBasicBlock::iterator StackVM::startOf(MachineBasicBlock &MBB) {
  MachineBasicBlock::iterator Start = MBB.getFirstNonPHI();
  return Start != MBB.end() && Start->getOpcode() == ARGS ? std::next(Start)
                                                          : Start;
}

MachineBasicBlock &StackVM::blockOfUse(MachineOperand &Use) {
  MachineInstr &User = *Use.getParent();
  return User.isPHI() ? *User.getOperand(Use.getOperandNo() + 1).getMBB()
                      : *User.getParent();
}

void StackVM::removeInputs(MachineInstr &Phi,
                           function_ref<bool(const MachineBasicBlock &)> Gone) {
  // Removing operands from the end takes constant time each.
  unsigned End = 1;
  forEachInput(Phi, [&](MachineOperand &Value, MachineBasicBlock &From) {
    if (Gone(From))
      return;
    Phi.getOperand(End++).setReg(Value.getReg());
    Phi.getOperand(End++).setMBB(&From);
  });
  while (Phi.getNumOperands() != End)
    Phi.removeOperand(Phi.getNumOperands() - 1);
}
