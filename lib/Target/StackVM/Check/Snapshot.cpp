/// \file
/// Takes the snapshot of a function's SSA.

#include "Check/Values.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace llvm::StackVM;

using SSAValue = SSASnapshot::Value;

/// Whether a constant has the value with which locals start.
static bool isZero(const MachineInstr &Constant) {
  return all_of(Constant.uses(), [](const MachineOperand &Bits) {
    return (Bits.isImm() && Bits.getImm() == 0) ||
           (Bits.isCImm() && Bits.getCImm()->isZero()) ||
           (Bits.isFPImm() && Bits.getFPImm()->getValueAPF().isPosZero());
  });
}

namespace {

class SnapshotTaker {
public:
  SnapshotTaker(SSASnapshot &SSA, const MachineRegisterInfo &MRI,
                Lexicon &Words)
      : SSA(SSA), MRI(MRI), Words(Words), Names(MRI.getNumVirtRegs()) {}

  void read(const MachineBasicBlock &MBB);

private:
  unsigned nameOf(Register Reg);
  void define(const MachineInstr &MI, SSAValue::Origin Kind);
  SSASnapshot::Operation describe(const MachineInstr &MI, unsigned Epoch);

  SSASnapshot &SSA;
  const MachineRegisterInfo &MRI;
  Lexicon &Words;
  /// By register index.
  std::vector<std::optional<unsigned>> Names;
};

} // namespace

unsigned SnapshotTaker::nameOf(Register Reg) {
  SmallVector<unsigned, 4> Copies;
  while (!Names[Reg.virtRegIndex()]) {
    unsigned Index = Reg.virtRegIndex();
    Names[Index] = Index;
    const MachineInstr *Def = MRI.getVRegDef(Reg);
    if (Def && Def->isCopy()) {
      Copies.push_back(Index);
      Reg = Def->getOperand(1).getReg();
    } else if (Def && Def->isMoveImmediate()) {
      std::pair Key(Def->getOpcode(), Words.immediatesOf(*Def));
      Names[Index] = SSA.Constants.try_emplace(Key, Index).first->second;
    }
  }
  for (unsigned Copy : Copies)
    Names[Copy] = Names[Reg.virtRegIndex()];
  return *Names[Reg.virtRegIndex()];
}

void SnapshotTaker::define(const MachineInstr &MI, SSAValue::Origin Kind) {
  unsigned Position = 0;
  for (const MachineOperand &Result : resultsOf(MI))
    SSA.Values[Result.getReg().virtRegIndex()] = {Kind, MI.getParent(),
                                                  Position++};
}

SSASnapshot::Operation SnapshotTaker::describe(const MachineInstr &MI,
                                               unsigned Epoch) {
  SSASnapshot::Operation Op{MI.getParent(),
                            MI.getOpcode(),
                            Words.immediatesOf(MI),
                            Words.orderOf(MI),
                            Epoch,
                            {},
                            {},
                            {}};
  for (const MachineOperand &Operand : MI.operands())
    if (Operand.isReg())
      (Operand.isDef() ? Op.Results : Op.Inputs)
          .push_back(nameOf(Operand.getReg()));
    else if (Operand.isMBB())
      Op.Targets.push_back(Operand.getMBB());
  return Op;
}

void SnapshotTaker::read(const MachineBasicBlock &MBB) {
  unsigned Epoch = 0, NumEffects = 0;
  for (const MachineInstr &MI : MBB) {
    if (MI.isMetaInstruction() || MI.isCopy())
      continue;
    if (MI.isPHI()) {
      define(MI, SSAValue::Phi);
      unsigned Phi = nameOf(MI.getOperand(0).getReg());
      for (unsigned I = 1; I != MI.getNumOperands(); I += 2)
        SSA.PhiInputs[{Phi, MI.getOperand(I + 1).getMBB()}] =
            nameOf(MI.getOperand(I).getReg());
    } else if (MI.getOpcode() == ARGS) {
      define(MI, SSAValue::Parameter);
    } else if (MI.isMoveImmediate()) {
      define(MI, isZero(MI) ? SSAValue::Zero : SSAValue::Constant);
    } else {
      define(MI, SSAValue::Result);
      Lexicon::Order Order =
          SSA.Operations.try_emplace(&MI, describe(MI, Epoch))
              .first->second.Order;
      NumEffects += Order != Lexicon::Order::Free;
      Epoch += Order == Lexicon::Order::WithAll;
    }
  }
  SSA.Blocks[&MBB] = {
      NumEffects, to_vector_of<const MachineBasicBlock *, 1>(padsAfter(MBB))};
}

SSASnapshot::SSASnapshot(const MachineFunction &MF, Lexicon &Words)
    : Values(MF.getRegInfo().getNumVirtRegs()) {
  SnapshotTaker Taker(*this, MF.getRegInfo(), Words);
  for (const MachineBasicBlock &MBB : MF)
    Taker.read(MBB);
}
