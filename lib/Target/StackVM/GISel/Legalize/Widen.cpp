/// \file
/// Puts each narrow integer in its container, and extends it only where that
/// changes a result.
///
/// The Legalizer's rules would do this one instruction at a time, wrapping each
/// in casts that they then cancel. Here a register changes its type in place.
/// Rare instructions keep their narrow types, behind casts, for the Legalizer.
///
/// Expects generic instructions as the IRTranslator leaves them. Leaves no
/// common arithmetic on a narrow type. HighBits.h decides where to extend.
///
///   %a:(s8) = G_LOAD %p                %a:(s32) = G_ZEXTLOAD %p
///   %b:(s8) = G_ADD %a, %k        =>   %b:(s32) = G_ADD %a, %k
///   G_STORE %b, %p                     G_STORE %b, %p :: (store (s8))
///   %c:(s1) = G_ICMP ult, %a, %k       %c:(s32) = G_ICMP ult, %a, %k

#include "GISel/GISel.h"
#include "GISel/Generic.h"
#include "GISel/Legalize/HighBits.h"
#include "Machine/Function.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

class Widener {
public:
  Widener(MachineFunction &MF, const HighBits &Bits)
      : MRI(MF.getRegInfo()), Bits(Bits), B(MF) {}

  void run();

private:
  void moveAfter(MachineInstr &MI);
  void buildExtension(Register To, Register From, unsigned Width,
                      HighForm Wanted, HighForm Has);
  Register inForm(Register Reg, HighForm Wanted);
  void widenConstant(MachineInstr &MI);
  void widenAccess(GLoadStore &Access);
  void widenResult(MachineOperand &Result);
  HighForm formFor(const MachineInstr &MI, unsigned Index);
  void simplify(MachineInstr &MI);

  MachineRegisterInfo &MRI;
  const HighBits &Bits;
  MachineIRBuilder B;
  /// For a register kept in one form, the same value in another.
  SmallDenseMap<std::pair<Register, unsigned>, Register, 8> OtherForms;
};

} // namespace

void Widener::moveAfter(MachineInstr &MI) {
  MachineBasicBlock &MBB = *MI.getParent();
  B.setInsertPt(MBB, MI.isPHI() ? MBB.getFirstNonPHI()
                                : std::next(MachineBasicBlock::iterator(MI)));
  B.setDebugLoc(MI.getDebugLoc());
}

void Widener::buildExtension(Register To, Register From, unsigned Width,
                             HighForm Wanted, HighForm Has) {
  LLT T = MRI.getType(To);
  if (Wanted == Zeros)
    B.buildZExtInReg(To, From, Width);
  else if (const APInt *Value = constantOf(From, MRI))
    B.buildConstant(To, Value->trunc(Width).sext(T.getSizeInBits()));
  else if (Width == 1 && Has == Zeros)
    B.buildNeg(To, From);
  else
    B.buildSExtInReg(To, From, Width);
}

/// \p Reg, or its other extension, which is built once after its definition.
Register Widener::inForm(Register Reg, HighForm Wanted) {
  if (Wanted == Dirty || Bits.kept(Reg) & Wanted)
    return Reg;
  Register &Other = OtherForms[{Reg, Wanted}];
  if (!Other) {
    Other = MRI.cloneVirtualRegister(Reg);
    moveAfter(*MRI.getVRegDef(Reg));
    buildExtension(Other, Reg, Bits.width(Reg), Wanted, Bits.kept(Reg));
  }
  return Other;
}

/// Undef becomes zero, since its high bits are not free to be anything.
void Widener::widenConstant(MachineInstr &MI) {
  APInt Value;
  if (MI.getOpcode() != G_IMPLICIT_DEF) {
    const MachineOperand &Old = MI.getOperand(1);
    Value = Old.isCImm() ? Old.getCImm()->getValue()
                         : Old.getFPImm()->getValueAPF().bitcastToAPInt();
    MI.removeOperand(1);
  }
  unsigned Width = MRI.getType(MI.getOperand(0).getReg()).getSizeInBits();
  MI.setDesc(B.getTII().get(G_CONSTANT));
  MI.addOperand(MachineOperand::CreateCImm(
      ConstantInt::get(B.getContext(), Value.zext(Width))));
}

void Widener::widenAccess(GLoadStore &Access) {
  Register Value = Access.getReg(0);
  LLT InMemory = LLT::scalar(alignTo(Bits.width(Value), 8));
  Access.getMMO().setType(InMemory);
  Access.getMMO().clearRanges();
  if (isa<GStore>(Access) || InMemory == MRI.getType(Value))
    return;
  Access.setDesc(
      B.getTII().get(Bits.natural(Value) == Signs ? G_SEXTLOAD : G_ZEXTLOAD));
}

/// Has the register of \p Result hold its container, in the form that is kept.
void Widener::widenResult(MachineOperand &Result) {
  MachineInstr &MI = *Result.getParent();
  Register Reg = Result.getReg();
  unsigned Width = Bits.width(Reg);
  bool IsInPlace = canDefineContainer(MI);
  if (auto *Load = dyn_cast<GLoad>(&MI))
    widenAccess(*Load);
  else if (is_contained({G_CONSTANT, G_FCONSTANT, G_IMPLICIT_DEF},
                        MI.getOpcode()))
    widenConstant(MI);

  HighForm Natural = Bits.natural(Reg), Kept = Bits.kept(Reg);
  if (IsInPlace && Natural == Kept)
    return;
  moveAfter(MI);
  Register Raw = Natural == Kept ? Reg : MRI.cloneVirtualRegister(Reg);
  Result.setReg(
      IsInPlace ? Raw : MRI.createGenericVirtualRegister(LLT::scalar(Width)));
  if (!IsInPlace)
    B.buildAnyExt(Raw, Result.getReg());
  if (Natural != Kept) {
    buildExtension(Reg, Raw, Width, Kept, Natural);
    OtherForms[{Reg, Natural}] = Raw;
  }
}

/// The form in which to give \p MI its operand \p Index.
HighForm Widener::formFor(const MachineInstr &MI, unsigned Index) {
  auto IsConstant = [&](unsigned I) {
    return constantOf(MI.getOperand(I).getReg(), MRI) != nullptr;
  };
  switch (demandOn(MI, Index)) {
  case Demand::Zeros:
    return Zeros;
  case Demand::Signs:
    return Signs;
  case Demand::Alike: {
    auto Has = [&](unsigned I, HighForm F) {
      return IsConstant(I) || Bits.kept(MI.getOperand(I).getReg()) & F;
    };
    bool AreZeros = Has(2, Zeros) && Has(3, Zeros);
    return !AreZeros && Has(2, Signs) && Has(3, Signs) ? Signs : Zeros;
  }
  default:
    // Small negative numbers are the shorter to encode.
    bool IsFree =
        MI.getOpcode() == G_STORE ||
        (MI.getOpcode() == G_ADD && !MI.getFlag(MachineInstr::NoUWrap));
    return IsFree && IsConstant(Index) ? Signs : Dirty;
  }
}

/// Tidies an instruction whose operands are now containers.
void Widener::simplify(MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case G_TRUNC:
  case G_ANYEXT:
  case G_ZEXT:
  case G_SEXT:
    if (auto [To, From] = MI.getFirst2LLTs(); To == From)
      MI.setDesc(B.getTII().get(COPY));
    break;
  case G_XOR:
    // The negation of a truth value is `eqz`.
    if (auto [Result, Value, Mask] = MI.getFirst3Regs();
        Bits.width(Result) == 1 && Bits.natural(Result) == Zeros &&
        mi_match(Mask, MRI, MIPatternMatch::m_SpecificICst(1))) {
      B.setInstrAndDebugLoc(MI);
      B.buildICmp(CmpInst::ICMP_EQ, Result, Value, B.buildConstant(S32, 0));
      MI.eraseFromParent();
      return;
    }
    break;
  default:
    break;
  }
  // These flags spoke of the narrow type, and need not hold of the container.
  if (canDefineContainer(MI))
    MI.clearFlags(MachineInstr::NoUWrap | MachineInstr::NoSWrap |
                  MachineInstr::Disjoint | MachineInstr::SameSign);
}

void Widener::run() {
  auto IsNarrow = [&](const MachineOperand &Operand) {
    return Operand.isReg() && Bits.width(Operand.getReg());
  };
  for (unsigned I = 0, N = MRI.getNumVirtRegs(); I != N; ++I)
    if (Register Reg = Register::index2VirtReg(I); Bits.width(Reg))
      MRI.setType(Reg, containerFor(Bits.width(Reg)));

  for (MachineInstr *MI : Bits.instructions())
    for (MachineOperand &Result : MI->all_defs())
      if (IsNarrow(Result))
        widenResult(Result);

  for (MachineInstr *MI : Bits.instructions()) {
    // An operand's form may depend on the others, so ask before any changes.
    SmallVector<std::pair<MachineOperand *, HighForm>, 4> Operands;
    for (MachineOperand &Operand : MI->all_uses())
      if (IsNarrow(Operand))
        Operands.emplace_back(&Operand, formFor(*MI, Operand.getOperandNo()));
    if (auto *Store = dyn_cast<GStore>(MI))
      widenAccess(*Store);

    for (auto [Operand, Wanted] : Operands) {
      Register Reg = Operand->getReg();
      if (demandOn(*MI, Operand->getOperandNo()) == Demand::Exact) {
        B.setInstrAndDebugLoc(*MI);
        Operand->setReg(
            B.buildTrunc(LLT::scalar(Bits.width(Reg)), Reg).getReg(0));
      } else {
        Operand->setReg(inForm(Reg, Wanted));
      }
    }
    simplify(*MI);
  }
}

void StackVM::widenIntegers(MachineFunction &MF) {
  HighBits Bits(MF);
  if (!Bits.instructions().empty())
    Widener(MF, Bits).run();
}
