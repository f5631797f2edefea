/// \file
/// Adds up before a loop those terms of a sum that the loop does not change.
/// The optimiser does so for integers, but not across an array's index.
///
/// Expects selected SSA, and leaves it so. Sums wrap, so any order gives the
/// same result, and an access's offset is not part of its sum.
///
///                                           %m = I32_SHL %n, 2
///   loop: %j = I32_SUB %i, %n               %q = I32_SUB %p, %m
///         %k = I32_SHL %j, 2     =>   loop: %k = I32_SHL %i, 2
///         %a = I32_ADD %p, %k               %a = I32_ADD %k, %q

#include "Machine/Blocks.h"
#include "Machine/Function.h"
#include "Machine/Subtarget.h"
#include "SSA/SSA.h"
#include "Support/Dominance.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace llvm::StackVM;

/// An inner sum goes away only if all its users are rewritten.
constexpr unsigned MaxUsers = 3;

namespace {

/// A sum or a difference, of which a loop changes only one operand.
struct Split {
  MachineInstr *MI;
  Register Changing, Fixed;
};

class Hoister {
public:
  Hoister(MachineFunction &MF, const Tree &Dominators, const LoopNest &Loops)
      : MF(MF), MRI(MF.getRegInfo()), TII(*MF.getSubtarget().getInstrInfo()),
        Dominators(Dominators), Loops(Loops) {}

  void visit(MachineBasicBlock &MBB);

private:
  /// What dominates an instruction of the loop is before the loop if it is
  /// higher than the header. A constant costs nothing where it is.
  bool isFixed(Register Value) const {
    const MachineInstr &Def = *MRI.getVRegDef(Value);
    return !Def.isMoveImmediate() &&
           Dominators.depth(Def.getParent()->getNumber()) <
               Dominators.depth(Header);
  }
  std::optional<Split> split(MachineInstr &MI) const;
  bool isOnlySummed(Register Value) const;
  void regroup(const Split &Outer);

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const TargetInstrInfo &TII;
  const Tree &Dominators;
  const LoopNest &Loops;
  /// The header of the innermost loop at hand, and its immediate dominator.
  unsigned Header = None;
  MachineBasicBlock *Before = nullptr;
};

} // namespace

std::optional<Split> Hoister::split(MachineInstr &MI) const {
  if (MI.getOpcode() != I32_ADD && MI.getOpcode() != I32_SUB)
    return std::nullopt;
  auto [Result, Left, Right] = MI.getFirst3Regs();
  if (MI.getOpcode() == I32_ADD && isFixed(Left))
    std::swap(Left, Right);
  if (isFixed(Left) || !isFixed(Right) ||
      MRI.getVRegDef(Left)->isMoveImmediate())
    return std::nullopt;
  return Split{&MI, Left, Right};
}

bool Hoister::isOnlySummed(Register Value) const {
  return MRI.hasAtMostUserInstrs(Value, MaxUsers) &&
         all_of(MRI.use_nodbg_instructions(Value),
                [&](MachineInstr &User) { return split(User).has_value(); });
}

void Hoister::regroup(const Split &Outer) {
  MachineInstr *Def = MRI.getVRegDef(Outer.Changing), *Shift = nullptr;
  if (Def->getOpcode() == I32_SHL &&
      MRI.getVRegDef(Def->getOperand(2).getReg())->isMoveImmediate() &&
      MRI.hasOneNonDBGUse(Def->getOperand(1).getReg()))
    Def = MRI.getVRegDef((Shift = Def)->getOperand(1).getReg());
  std::optional<Split> Inner = split(*Def);
  if (!Inner || !isOnlySummed(Outer.Changing))
    return;

  auto Build = [&](MachineBasicBlock &MBB, MachineBasicBlock::iterator At,
                   unsigned Opcode, Register Left, Register Right) {
    Register Result = MRI.createVirtualRegister(&I32RegClass);
    BuildMI(MBB, At, DebugLoc(), TII.get(Opcode), Result)
        .addUse(Left)
        .addUse(Right);
    return Result;
  };
  MachineInstr &Sum = *Outer.MI;
  if (Shift) {
    Register Count = Shift->getOperand(2).getReg();
    Inner->Fixed = Build(*Before, Before->getFirstTerminator(), I32_SHL,
                         Inner->Fixed, Count);
    Inner->Changing =
        Build(*Sum.getParent(), Sum, I32_SHL, Inner->Changing, Count);
  }
  // (x + a) - b is x - (b - a), and (x - a) - b is x - (b + a).
  Sum.getOperand(1).setReg(Inner->Changing);
  Sum.getOperand(2).setReg(
      Build(*Before, Before->getFirstTerminator(),
            Def->getOpcode() == Sum.getOpcode() ? I32_ADD : I32_SUB,
            Outer.Fixed, Inner->Fixed));
  for (MachineInstr *Old : {Shift, Def})
    if (Old && isDead(*Old, MRI))
      eraseDead(*Old, MRI);
}

void Hoister::visit(MachineBasicBlock &MBB) {
  Header = Loops.loopOf(MBB.getNumber());
  if (Header == Loops.outside())
    return;
  Before = MF.getBlockNumbered(Dominators.parent(Header));
  // An unwind edge leaves before the end of its block.
  if (Before->hasEHPadSuccessor() || Before->isEHPad())
    return;
  for (MachineInstr &MI : MBB)
    if (std::optional<Split> Outer = split(MI))
      regroup(*Outer);
}

void StackVM::hoistSums(MachineFunction &MF, const FlowGraph &Graph,
                        const Tree &Dominators, const LoopNest &Loops) {
  Hoister Sums(MF, Dominators, Loops);
  for (unsigned N : Graph.reversePostOrder())
    Sums.visit(*MF.getBlockNumbered(N));
}
