/// \file
/// Gives each register a bank, which for an s32 or an s64 says whether it is an
/// integer or a float.
///
/// Expects legal generic instructions. Leaves a bank on every register, and
/// each operand in the bank that its instruction needs.
///
/// A load, phi or select works on integers and floats alike. It is a float if a
/// chain of such instructions joins it to one that only works on floats. Where
/// banks then disagree a COPY crosses them, which is selected as `reinterpret`.
///
///   %a:_ = G_LOAD %p               %a:fp = G_LOAD %p
///   %b:_ = G_FNEG %a          =>   %b:fp = G_FNEG %a
///                                  %i:int = COPY %b
///   %c:_ = G_ADD %b, %k            %c:int = G_ADD %i, %k

#include "llvm/CodeGen/GlobalISel/RegBankSelect.h"
#include "GISel/GISel.h"
#include "GISel/RegBank/RegisterBankInfo.h"
#include "Machine/Function.h"
#include "llvm/ADT/BitVector.h"

using namespace llvm;
using namespace llvm::StackVM;

using Banks = StackVMRegisterBankInfo;

/// Whether the definition of \p Reg leaves its kind open.
static bool isOpen(Register Reg, const MachineRegisterInfo &MRI) {
  const MachineInstr &Def = *MRI.getVRegDef(Reg);
  if (Def.isPHI())
    return true;
  bool IsEither = false;
  if (!spellsTypes(Def))
    Banks::forEachKind(Def, [&](unsigned Index, Kind K) {
      IsEither |= K == Kind::Either && Def.getOperand(Index).getReg() == Reg;
    });
  return IsEither;
}

/// The registers that hold floats, by index. Empty if no instruction needs one.
static BitVector findFloats(const MachineFunction &MF) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  BitVector Floats;
  SmallVector<Register, 32> Work;
  auto Mark = [&](const MachineOperand &Operand, bool IsCertain) {
    Register Reg = Operand.getReg();
    if (!Floats.test(Reg.virtRegIndex()) && (IsCertain || isOpen(Reg, MRI))) {
      Floats.set(Reg.virtRegIndex());
      Work.push_back(Reg);
    }
  };
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (Banks::mayNeedFloat(MI)) {
        Floats.resize(MRI.getNumVirtRegs());
        Banks::forEachKind(MI, [&](unsigned Index, Kind K) {
          if (K == Kind::Float)
            Mark(MI.getOperand(Index), MI.getOperand(Index).isDef());
        });
      }

  // Spread through each instruction once: a phi may have many operands.
  SmallPtrSet<const MachineInstr *, 16> Visited;
  while (!Work.empty())
    for (const MachineOperand &Operand :
         MRI.reg_nodbg_operands(Work.pop_back_val())) {
      const MachineInstr &MI = *Operand.getParent();
      bool Ties = MI.isPHI() || MI.isCopy() || MI.getOpcode() == G_FREEZE ||
                  (MI.getOpcode() == G_SELECT && Operand.getOperandNo() != 1);
      if (Ties && Visited.insert(&MI).second)
        Banks::forEachKind(MI, [&](unsigned Index, Kind K) {
          if (K == Kind::Either)
            Mark(MI.getOperand(Index), /*IsCertain=*/false);
        });
    }
  return Floats;
}

/// Copies each operand of \p MI that is in the wrong bank.
static void repair(MachineInstr &MI, const Banks &Info, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  const RegisterBank *Agreed = nullptr;
  Banks::forEachKind(MI, [&](unsigned Index, Kind K) {
    MachineOperand &Operand = MI.getOperand(Index);
    LLT T = MRI.getType(Operand.getReg());
    const RegisterBank *Has = MRI.getRegBankOrNull(Operand.getReg());
    if (!Has)
      return;
    if (K == Kind::Either && !Agreed)
      Agreed = Has;
    const RegisterBank *Needs = K == Kind::Either && T.isScalar()
                                    ? Agreed
                                    : &Info.bankFor(T, K == Kind::Float);
    if (Has == Needs || Operand.isDef())
      return;
    B.setInstrAndDebugLoc(MI);
    if (MI.isPHI()) {
      MachineBasicBlock &From = *MI.getOperand(Index + 1).getMBB();
      B.setInsertPt(From, From.getFirstTerminator());
    }
    Operand.setReg(B.buildCopy(T, Operand.getReg()).getReg(0));
    MRI.setRegBank(Operand.getReg(), *Needs);
  });
}

/// A G_STACKVM_PACK is dead, and no bank may be wide enough for it.
static void eraseIfPacked(Register Reg, MachineRegisterInfo &MRI) {
  if (MachineInstr *Def = MRI.getVRegDef(Reg);
      Def && Def->getOpcode() == G_STACKVM_PACK)
    eraseDead(*Def, MRI);
}

namespace {

class StackVMRegBankSelect : public LeanStage<RegBankSelect> {
public:
  bool runOnMachineFunction(MachineFunction &MF) override {
    const auto &Info =
        static_cast<const Banks &>(*MF.getSubtarget().getRegBankInfo());
    MachineRegisterInfo &Regs = MF.getRegInfo();
    BitVector Floats = findFloats(MF);
    for (unsigned I = 0, N = Regs.getNumVirtRegs(); I != N; ++I) {
      Register Reg = Register::index2VirtReg(I);
      LLT T = Regs.getType(Reg);
      if (Regs.getRegClassOrRegBank(Reg) || !T.isValid())
        continue;
      if (T.getSizeInBits() > 64)
        eraseIfPacked(Reg, Regs);
      Regs.setRegBank(Reg, Info.bankFor(T, !Floats.empty() && Floats.test(I)));
    }
    if (Floats.empty())
      return true;

    MachineIRBuilder B(MF);
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB)
        if (MI.isPreISelOpcode())
          repair(MI, Info, B);
    return true;
  }
};

} // namespace

MachineFunctionPass *StackVM::createRegBankSelect(StageObserver Observer) {
  return new Observed<StackVMRegBankSelect>(std::move(Observer));
}
