/// \file
/// Computes each pure value once, and erases dead code. The optimiser has done
/// both on the IR, so this finds what legalization and selection have repeated.
///
/// Expects selected SSA with no stack object. Leaves each constant once, in the
/// entry block, so that equal operands are equal registers. That costs nothing,
/// since Stackify makes a constant again at each use.

#include "Machine/Blocks.h"
#include "Machine/Function.h"
#include "Machine/InstrInfo.h"
#include "SSA/SSA.h"
#include "Support/Dominance.h"
#include "llvm/ADT/BitVector.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Whether it is shorter to keep the result of \p MI than to compute it again.
static bool isWorthReusing(const MachineInstr &MI) {
  return MI.getDesc().getNumDefs() == 1 && MI.getNumOperands() > 2 &&
         !MI.isPHI() && effectOf(MI) == Effect::Pure;
}

/// Whether the inputs \p A and \p B of the phis \p PhiA and \p PhiB are equal
/// if the phis have been so far, as when both add one step to their own.
static bool areInStep(Register A, Register PhiA, Register B, Register PhiB,
                      const MachineRegisterInfo &MRI) {
  if (A == B)
    return true;
  const MachineInstr &DefA = *MRI.getVRegDef(A), &DefB = *MRI.getVRegDef(B);
  if (DefA.isMoveImmediate())
    return DefA.isIdenticalTo(DefB, MachineInstr::IgnoreVRegDefs);
  return DefA.getOpcode() == DefB.getOpcode() &&
         is_contained({I32_ADD, I64_ADD}, DefA.getOpcode()) &&
         DefA.getOperand(1).getReg() == PhiA &&
         DefB.getOperand(1).getReg() == PhiB &&
         areInStep(DefA.getOperand(2).getReg(), {}, DefB.getOperand(2).getReg(),
                   {}, MRI);
}

/// A phi is compared with no more of those before it.
constexpr unsigned MaxCompared = 8;

/// Makes one of phis that are always equal. Unrolling leaves a second counter,
/// and a pointer may have a twin that is an integer.
static void mergePhis(MachineBasicBlock &MBB) {
  const MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  SmallVector<MachineInstr *, 16> Kept;
  for (MachineInstr &Phi : make_early_inc_range(MBB.phis())) {
    Register Own = Phi.getOperand(0).getReg();
    ArrayRef<MachineInstr *> Recent = ArrayRef(Kept).take_back(MaxCompared);
    const auto *Twin = find_if(Recent, [&](const MachineInstr *Other) {
      Register Its = Other->getOperand(0).getReg();
      return Other->getNumOperands() == Phi.getNumOperands() &&
             all_of(drop_begin(zip(Phi.operands(), Other->operands())),
                    [&](auto Pair) {
                      auto &[A, B] = Pair;
                      return A.isMBB() ? A.getMBB() == B.getMBB()
                                       : areInStep(A.getReg(), Own, B.getReg(),
                                                   Its, MRI);
                    });
    });
    if (Twin == Recent.end())
      Kept.push_back(&Phi);
    else
      replaceWithValue(Phi, (*Twin)->getOperand(0).getReg());
  }
}

static void numberValues(MachineFunction &MF) {
  FlowGraph Graph = flowGraphOf(MF);
  std::optional<Tree> Dominators;
  auto Dominates = [&](MachineBasicBlock &A, MachineBasicBlock &B) {
    if (&A == &B || A.isEntryBlock())
      return true;
    // An unwind edge leaves before the end of its block.
    if (A.hasEHPadSuccessor())
      return false;
    if (!Dominators)
      Dominators = findDominators(Graph);
    return Dominators->isAncestor(A.getNumber(), B.getNumber());
  };

  // The latest instruction of each kind. None has its operands replaced once it
  // is here, since they were numbered before it.
  MachineBasicBlock &Entry = MF.front();
  SmallDenseSet<MachineInstr *, 64, MachineInstrExpressionTrait> Seen;
  for (unsigned N : Graph.reversePostOrder()) {
    MachineBasicBlock &MBB = *MF.getBlockNumbered(N);
    if (MBB.pred_size() > 1)
      mergePhis(MBB);
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (!MI.isMoveImmediate() && !isWorthReusing(MI))
        continue;
      auto [Earlier, IsNew] = Seen.insert(&MI);
      if (IsNew && MI.isMoveImmediate() && &MBB != &Entry)
        Entry.splice(startOf(Entry), &MBB, MI);
      else if (!IsNew && Dominates(*(*Earlier)->getParent(), MBB))
        replaceWithValue(MI, (*Earlier)->getOperand(0).getReg());
      else
        *Earlier = &MI;
    }
  }
}

/// Marks from the effects, so that dead cycles of phis go too.
static void eraseDeadCode(MachineFunction &MF) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  BitVector IsUsed(MRI.getNumVirtRegs());
  SmallVector<MachineInstr *, 32> Work, Candidates;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (effectOf(MI) == Effect::Write)
        Work.push_back(&MI);
      else if (MI.getDesc().getNumDefs() != 0)
        Candidates.push_back(&MI);

  while (!Work.empty())
    for (const MachineOperand &Use : Work.pop_back_val()->all_uses()) {
      unsigned Index = Use.getReg().virtRegIndex();
      if (IsUsed.test(Index))
        continue;
      IsUsed.set(Index);
      if (MachineInstr *Def = MRI.getVRegDef(Use.getReg());
          effectOf(*Def) != Effect::Write)
        Work.push_back(Def);
    }

  for (MachineInstr *MI : Candidates)
    if (none_of(MI->defs(), [&](const MachineOperand &Result) {
          return IsUsed.test(Result.getReg().virtRegIndex());
        }))
      eraseDead(*MI, MRI);
}

void StackVM::cleanUp(MachineFunction &MF) {
  numberValues(MF);
  eraseDeadCode(MF);
}
