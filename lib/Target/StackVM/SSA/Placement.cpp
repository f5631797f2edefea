#include "SSA/Placement.h"
#include "Machine/Blocks.h"
#include "Machine/InstrInfo.h"
#include "Support/Dominance.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Saving bytes must not bring a function near to the limit on locals.
constexpr unsigned MaxKept = 1024;

/// The size of a get, a set or a tee.
constexpr unsigned AccessBytes = 2;

MachineBasicBlock &StackVM::blockOfUse(MachineOperand &Use) {
  MachineInstr &User = *Use.getParent();
  return User.isPHI() ? *User.getOperand(Use.getOperandNo() + 1).getMBB()
                      : *User.getParent();
}

MachineBasicBlock::iterator StackVM::startOf(MachineBasicBlock &MBB) {
  MachineBasicBlock::iterator Start = MBB.getFirstNonPHI();
  return Start != MBB.end() && Start->getOpcode() == ARGS ? std::next(Start)
                                                          : Start;
}

MachineBasicBlock *Placement::homeFor(Register Value, unsigned Bytes) {
  auto Uses = MF.getRegInfo().use_nodbg_operands(Value);
  auto NumUses = static_cast<unsigned>(range_size(Uses));
  // At best the first use takes the value from a tee.
  unsigned KeptBytes = Bytes + AccessBytes * NumUses;
  if (KeptBytes >= Bytes * NumUses || NumKept == MaxKept)
    return nullptr;

  MachineBasicBlock *Home = &blockOfUse(*Uses.begin());
  for (MachineOperand &Use : Uses) {
    if (&blockOfUse(Use) == Home)
      continue;
    if (!Dominators)
      Dominators = findDominators(flowGraphOf(MF));
    Home = MF.getBlockNumbered(Dominators->commonAncestor(
        Home->getNumber(), blockOfUse(Use).getNumber()));
  }
  // With no use in that block there is no tee, but a set and one more get.
  if (none_of(Uses,
              [&](MachineOperand &Use) { return &blockOfUse(Use) == Home; }))
    KeptBytes += AccessBytes;
  if (KeptBytes >= Bytes * NumUses || Home->isEHPad())
    return nullptr;
  ++NumKept;
  return Home;
}
