/// \file
/// Moves a pure operation to the block that needs it. There its result can stay
/// on the stack, the other paths do not run it, and an engine can fuse a
/// comparison with its branch.
///
/// Expects selected SSA, and leaves it so. Only phis and effects tie a value to
/// a place: whatever its definition dominates sees the same operands.
///
///   bb.0: %c = I32_LT_S %x, 0            bb.0: JUMP_IF %d, %bb.1
///         JUMP_IF %d, %bb.1        =>    bb.1: %c = I32_LT_S %x, 0
///   bb.1: JUMP_IF %c, %bb.2                    JUMP_IF %c, %bb.2

#include "Machine/Blocks.h"
#include "Machine/Function.h"
#include "Machine/InstrInfo.h"
#include "SSA/SSA.h"

using namespace llvm;
using namespace llvm::StackVM;

/// How far down an expression is searched for what must stay behind.
constexpr unsigned MaxDepth = 4;

static bool isMovable(const MachineInstr &MI) {
  return MI.getDesc().getNumDefs() == 1 && isStackOperation(MI) &&
         !MI.getFlag(MachineInstr::FrameSetup) && effectOf(MI) == Effect::Pure;
}

namespace {

class Sinker {
public:
  Sinker(MachineFunction &MF, const Tree &Dominators, const LoopNest &Loops)
      : MF(MF), MRI(MF.getRegInfo()), Dominators(Dominators), Loops(Loops),
        Tops(MF.size()) {}

  void visit(MachineBasicBlock &MBB);

private:
  const MachineInstr &defOf(const MachineOperand &Use) const {
    return *MRI.getVRegDef(Use.getReg());
  }
  bool areInOneLoop(const MachineBasicBlock &A,
                    const MachineBasicBlock &B) const {
    return Loops.loopOf(A.getNumber()) == Loops.loopOf(B.getNumber());
  }
  bool isSimpleTest(const MachineInstr &MI) const;
  bool isFrameAddress(const MachineInstr &MI) const;
  unsigned numStranded(const MachineInstr &MI, unsigned Depth = 0) const;
  MachineBasicBlock *firstUser(const MachineInstr &MI) const;
  bool gainsBy(const MachineInstr &MI, const MachineBasicBlock &Home) const;
  void repeatAtBranches(MachineInstr &Test);

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const Tree &Dominators;
  const LoopNest &Loops;
  /// By block: the instruction that was last moved there.
  Table<MachineInstr *> Tops;
};

} // namespace

/// Whether \p MI compares a value with a constant, which costs an engine no
/// more than testing the result would.
bool Sinker::isSimpleTest(const MachineInstr &MI) const {
  return is_contained({I32_EQZ, I64_EQZ}, MI.getOpcode()) ||
         (MI.getDesc().isCompare() &&
          defOf(MI.getOperand(2)).isMoveImmediate());
}

bool Sinker::isFrameAddress(const MachineInstr &MI) const {
  return is_contained({I32_ADD, I64_ADD}, MI.getOpcode()) &&
         defOf(MI.getOperand(1)).getFlag(MachineInstr::FrameSetup) &&
         defOf(MI.getOperand(2)).isMoveImmediate();
}

/// How many values would need a local if \p MI took its expression away.
unsigned Sinker::numStranded(const MachineInstr &MI, unsigned Depth) const {
  unsigned Count = 0;
  for (const MachineOperand &Use : MI.all_uses())
    if (const MachineInstr &Def = defOf(Use);
        Def.getParent() == MI.getParent() && isStackOperation(Def) &&
        MRI.hasOneNonDBGUse(Use.getReg()))
      Count +=
          isMovable(Def) && Depth < MaxDepth ? numStranded(Def, Depth + 1) : 1;
  return Count;
}

/// The block that uses the result of \p MI before any other does, if there is
/// one and it is not that of \p MI.
MachineBasicBlock *Sinker::firstUser(const MachineInstr &MI) const {
  auto Uses = MRI.use_nodbg_operands(MI.getOperand(0).getReg());
  auto Depth = [&](MachineBasicBlock &MBB) {
    return Dominators.depth(MBB.getNumber());
  };
  MachineBasicBlock *First = nullptr;
  for (MachineOperand &Use : Uses) {
    MachineBasicBlock &MBB = blockOfUse(Use);
    if (&MBB == MI.getParent())
      return nullptr;
    if (!First || Depth(MBB) < Depth(*First))
      First = &MBB;
  }
  bool IsFirst = all_of(Uses, [&](MachineOperand &Use) {
    return Dominators.isAncestor(First->getNumber(),
                                 blockOfUse(Use).getNumber());
  });
  return IsFirst ? First : nullptr;
}

bool Sinker::gainsBy(const MachineInstr &MI,
                     const MachineBasicBlock &Home) const {
  // One local for an operand is no more than the one for the result.
  unsigned Stranded = numStranded(MI);
  if (Home.isEHPad() || Stranded > 1)
    return false;
  if (Home.succ_empty() || areInOneLoop(Home, *MI.getParent()))
    return true;
  // Into a loop goes only what is as cheap to compute as to keep.
  return Stranded == 0 && MRI.hasOneNonDBGUse(MI.getOperand(0).getReg()) &&
         (isSimpleTest(MI) || isFrameAddress(MI));
}

/// Gives the branches of other blocks their own copies of \p Test.
void Sinker::repeatAtBranches(MachineInstr &Test) {
  Register Result = Test.getOperand(0).getReg();
  for (MachineOperand &Use :
       make_early_inc_range(MRI.use_nodbg_operands(Result))) {
    MachineInstr &Branch = *Use.getParent();
    MachineBasicBlock &MBB = *Branch.getParent();
    if (Branch.getOpcode() != JUMP_IF || &MBB == Test.getParent() ||
        !areInOneLoop(MBB, *Test.getParent()))
      continue;
    MachineInstr *Copy = MF.CloneMachineInstr(&Test);
    Use.setReg(MRI.cloneVirtualRegister(Result));
    Copy->getOperand(0).setReg(Use.getReg());
    Copy->setDebugLoc(Branch.getDebugLoc());
    MBB.insert(Branch, Copy);
  }
}

/// Goes upwards, so that an operation's operands can follow it.
void Sinker::visit(MachineBasicBlock &MBB) {
  for (MachineInstr &MI : make_early_inc_range(reverse(MBB))) {
    if (!isMovable(MI))
      continue;
    if (isSimpleTest(MI) && !MRI.hasOneNonDBGUse(MI.getOperand(0).getReg())) {
      repeatAtBranches(MI);
      if (isDead(MI, MRI)) {
        eraseDead(MI, MRI);
        continue;
      }
    }
    MachineBasicBlock *Home = firstUser(MI);
    if (!Home || !gainsBy(MI, *Home))
      continue;
    MachineInstr *&Top = Tops[Home->getNumber()];
    Home->splice(Top ? Top : startOf(*Home), &MBB, MI);
    Top = &MI;
    // A debugger would seem to step backwards.
    MI.setDebugLoc({});
  }
}

void StackVM::sink(MachineFunction &MF) {
  if (MF.size() == 1)
    return;
  FlowGraph Graph = flowGraphOf(MF);
  Tree Dominators = findDominators(Graph);
  LoopNest Loops(Graph, Dominators);
  if (!MF.getFunction().hasOptSize())
    hoistSums(MF, Graph, Dominators, Loops);
  Sinker Operations(MF, Dominators, Loops);
  for (unsigned N : reverse(Graph.reversePostOrder()))
    if (!Graph.successors(N).empty())
      Operations.visit(*MF.getBlockNumbered(N));
}
