#include "GISel/Legalize/HighBits.h"
#include "GISel/Generic.h"
#include "MCTargetDesc/MCTargetDesc.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace llvm::StackVM;

static bool isWholeBytes(const MachineInstr &Access) {
  return cast<GLoadStore>(Access).getMMO().getMemoryType().isByteSized();
}

Demand StackVM::demandOn(const MachineInstr &MI, unsigned Index) {
  switch (MI.getOpcode()) {
  case G_ADD:
  case G_SUB:
  case G_MUL:
  case G_AND:
  case G_OR:
  case G_XOR:
  case G_PHI:
  case G_FREEZE:
  case G_TRUNC:
  case G_ANYEXT:
  case G_MEMSET:
  case G_ATOMICRMW_XCHG:
  case G_ATOMICRMW_ADD:
  case G_ATOMICRMW_SUB:
  case G_ATOMICRMW_AND:
  case G_ATOMICRMW_OR:
  case G_ATOMICRMW_XOR:
  case G_ATOMIC_CMPXCHG:
    return Demand::Nothing;
  case G_UDIV:
  case G_UREM:
  case G_UMIN:
  case G_UMAX:
  case G_LSHR:
  case G_ZEXT:
  case G_UITOFP:
  case G_INTTOPTR:
  case G_BRCOND:
    return Demand::Zeros;
  case G_SDIV:
  case G_SREM:
  case G_SMIN:
  case G_SMAX:
  case G_SEXT:
  case G_SITOFP:
    return Demand::Signs;
  case G_SHL:
    return Index == 2 ? Demand::Zeros : Demand::Nothing;
  case G_ASHR:
    return Index == 2 ? Demand::Zeros : Demand::Signs;
  case G_SELECT:
    return Index == 1 ? Demand::Zeros : Demand::Nothing;
  case G_STORE:
    return isWholeBytes(MI) ? Demand::Nothing : Demand::Zeros;
  case G_ICMP: {
    CmpInst::Predicate Predicate = cast<GICmp>(MI).getCond();
    if (CmpInst::isEquality(Predicate))
      return Demand::Alike;
    return CmpInst::isSigned(Predicate) ? Demand::Signs : Demand::Zeros;
  }
  default:
    return Demand::Exact;
  }
}

bool StackVM::canDefineContainer(const MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case G_CONSTANT:
  case G_FCONSTANT:
  case G_IMPLICIT_DEF:
  case G_LOAD:
  case G_FCMP:
  case G_FPTOSI:
  case G_FPTOUI:
  case G_PTRTOINT:
    return true;
  default:
    return demandOn(MI, 0) != Demand::Exact;
  }
}

HighBits::HighBits(const MachineFunction &MF) : MRI(MF.getRegInfo()) {
  for (unsigned I = 0, N = MRI.getNumVirtRegs(); I != N; ++I) {
    LLT T = MRI.getType(Register::index2VirtReg(I));
    if (T == S32 || !T.isScalar() || T == containerFor(T.getSizeInBits()))
      continue;
    Values.resize(N);
    Values[I].Width = T.getSizeInBits();
  }
  if (Values.empty())
    return;
  collectDemands(MF);
  solve();
}

void HighBits::collectDemands(const MachineFunction &MF) {
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB) {
      bool HasNarrow = false;
      for (const MachineOperand &Operand : MI.operands()) {
        if (!Operand.isReg() || !width(Operand.getReg()) || Operand.isDebug())
          continue;
        HasNarrow = true;
        // A constant comes in either form for free.
        if (Operand.isDef() || constantOf(Operand.getReg(), MRI))
          continue;
        Demand Need = demandOn(MI, Operand.getOperandNo());
        if (Need == Demand::Zeros || Need == Demand::Signs)
          Values[Operand.getReg().virtRegIndex()].Wanted |=
              Need == Demand::Zeros ? Zeros : Signs;
      }
      if (HasNarrow)
        Instructions.push_back(const_cast<MachineInstr *>(&MI));
    }
}

Form HighBits::kept(Register Reg) const {
  const Value &V = Values[Reg.virtRegIndex()];
  if (V.Natural == Both || V.Wanted == Dirty)
    return V.Natural;
  return V.Wanted & Zeros ? Zeros : Signs;
}

/// Starts from the best form for all, so that loops of phis can keep theirs. A
/// form only ever loses facts, so the order of work does not change the result.
void HighBits::solve() {
  SmallVector<const MachineInstr *, 32> Queue;
  auto Enqueue = [&](const MachineInstr &MI) {
    const MachineOperand &Result = MI.getOperand(0);
    if (Result.isReg() && Result.isDef() && width(Result.getReg()) &&
        !std::exchange(Values[Result.getReg().virtRegIndex()].IsQueued, true))
      Queue.push_back(&MI);
  };
  for (const MachineInstr *MI : Instructions) {
    if (canDefineContainer(*MI))
      Enqueue(*MI);
    else
      for (const MachineOperand &Result : MI->all_defs())
        if (width(Result.getReg()))
          Values[Result.getReg().virtRegIndex()].Natural = Dirty;
  }

  for (size_t Next = 0; Next != Queue.size(); ++Next) {
    Register Reg = Queue[Next]->getOperand(0).getReg();
    Value &V = Values[Reg.virtRegIndex()];
    Form Before = kept(Reg);
    V.IsQueued = false;
    V.Natural = static_cast<Form>(V.Natural & evaluate(*Queue[Next]));
    if (kept(Reg) != Before)
      for (const MachineInstr &User : MRI.use_nodbg_instructions(Reg))
        Enqueue(User);
  }
}

/// The forms that survive an operation because it is known not to wrap.
static unsigned formsWithoutWrap(const MachineInstr &MI) {
  return (MI.getFlag(MachineInstr::NoUWrap) ? Zeros : Dirty) |
         (MI.getFlag(MachineInstr::NoSWrap) ? Signs : Dirty);
}

unsigned HighBits::evaluateTrunc(const MachineInstr &MI) const {
  auto [Result, Source] = MI.getFirst2Regs();
  const MachineInstr &Hint = *MRI.getVRegDef(Source);
  if ((Hint.getOpcode() == G_ASSERT_ZEXT ||
       Hint.getOpcode() == G_ASSERT_SEXT) &&
      Hint.getOperand(2).getImm() == width(Result))
    return Hint.getOpcode() == G_ASSERT_ZEXT ? Zeros : Signs;
  return formsWithoutWrap(MI) & (width(Source) ? kept(Source) : Both);
}

unsigned HighBits::evaluate(const MachineInstr &MI) const {
  auto Of = [&](unsigned Index) { return kept(MI.getOperand(Index).getReg()); };
  switch (MI.getOpcode()) {
  case G_CONSTANT:
    return MI.getOperand(1).getCImm()->isNegative() ? Zeros : Both;
  case G_IMPLICIT_DEF:
  case G_ZEXT:
    return Both;
  case G_FCONSTANT:
  case G_ICMP:
  case G_FCMP:
  case G_LSHR:
  case G_UDIV:
  case G_UREM:
  case G_UMIN:
  case G_UMAX:
  case G_FPTOUI:
  case G_ATOMICRMW_XCHG:
  case G_ATOMICRMW_ADD:
  case G_ATOMICRMW_SUB:
  case G_ATOMICRMW_AND:
  case G_ATOMICRMW_OR:
  case G_ATOMICRMW_XOR:
  case G_ATOMIC_CMPXCHG:
    return Zeros;
  case G_SEXT:
  case G_ASHR:
  case G_SDIV:
  case G_SREM:
  case G_SMIN:
  case G_SMAX:
  case G_FPTOSI:
    return Signs;
  case G_LOAD: {
    unsigned Wanted = Values[MI.getOperand(0).getReg().virtRegIndex()].Wanted;
    return Wanted == Signs && isWholeBytes(MI) && !cast<GLoad>(MI).isAtomic()
               ? Signs
               : Zeros;
  }
  case G_TRUNC:
    return evaluateTrunc(MI);
  case G_ADD:
  case G_SUB:
  case G_MUL:
    return formsWithoutWrap(MI) & Of(1) & Of(2);
  case G_SHL:
    return formsWithoutWrap(MI) & Of(1);
  case G_AND:
    if (Of(1) == Both || Of(2) == Both)
      return Both;
    return ((Of(1) | Of(2)) & Zeros) | (Of(1) & Of(2));
  case G_OR:
  case G_XOR:
    return Of(1) & Of(2);
  case G_SELECT:
    return Of(2) & Of(3);
  case G_PHI: {
    unsigned Common = Both;
    for (unsigned I = 1; I < MI.getNumOperands() && Common != Dirty; I += 2)
      Common &= Of(I);
    return Common;
  }
  case G_FREEZE:
    // The facts above need not hold of poison.
    return isa<GAnyCmp>(MRI.getVRegDef(MI.getOperand(1).getReg())) ? Of(1)
                                                                   : Dirty;
  default:
    return Dirty;
  }
}
