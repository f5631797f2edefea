/// \file
/// Decides which narrow integers are kept extended, and how.
///
/// The machine computes an s8 in an s32, its container. An addition gives the
/// right low bits whatever the high ones hold, but a division or a comparison
/// needs them to be zeros, or copies of the sign. Extending before each such
/// use would repeat work, and after each definition would mostly waste it.
///
/// So each narrow register has three forms. Its users demand some, by
/// demandOn(). Its definition gives one for free, the natural form, by
/// evaluate(). And it is kept in one: the natural form if no user demands any
/// or if that suits all, and otherwise zeros if any user wants those, or else
/// signs. Widen.cpp extends a register once, right after its definition, where
/// the kept form is not the natural one, and once more if a user needs the
/// other extension.
///
/// A natural form depends on the kept forms of the operands, and through phis
/// on itself. So all start with both facts, and lose them until nothing
/// changes.
///
/// The invariant is that the container of a register that is not poison has the
/// high bits that kept() says.
///
///                                   natural   kept
///   %a:(s8) = G_LOAD %p             Zeros     Zeros
///   %b:(s8) = G_ADD %a, 1           Dirty     Zeros     an `and` with 255
///   G_STORE %b, %q                                      demands nothing
///   %c:(s8) = G_UDIV %b, %a         Zeros     Zeros     demands Zeros of both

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
    // A store of part of a byte writes the rest too, and a load relies on it.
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
  // Most functions have no narrow register, and then no table either.
  if (Values.empty())
    return;
  collectDemands(MF);
  solve();
}

/// Notes what each register's users want. A test for equality takes either
/// extension, so it has no say here.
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

HighForm HighBits::kept(Register Reg) const {
  const Value &V = Values[Reg.virtRegIndex()];
  if (V.Natural == Both || V.Wanted == Dirty)
    return V.Natural;
  return V.Wanted & Zeros ? Zeros : Signs;
}

/// Finds the natural forms. It starts from the best form for all, so that loops
/// of phis can keep theirs. A natural form only ever loses facts, and has two,
/// so the work is linear.
void HighBits::solve() {
  SmallVector<const MachineInstr *, 32> Queue;
  auto Enqueue = [&](const MachineInstr &MI) {
    const MachineOperand &Result = MI.getOperand(0);
    if (Result.isReg() && Result.isDef() && width(Result.getReg()) &&
        !std::exchange(Values[Result.getReg().virtRegIndex()].IsQueued, true))
      Queue.push_back(&MI);
  };
  // What the Legalizer has to widen comes back through a G_ANYEXT.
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
    HighForm Before = kept(Reg);
    V.IsQueued = false;
    V.Natural = static_cast<HighForm>(V.Natural & evaluate(*Queue[Next]));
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

/// A truncation clears no bits. The high ones are known if the ABI has extended
/// the value, or if no bits that matter are cut off.
unsigned HighBits::evaluateTrunc(const MachineInstr &MI) const {
  auto [Result, Source] = MI.getFirst2Regs();
  const MachineInstr &Hint = *MRI.getVRegDef(Source);
  if ((Hint.getOpcode() == G_ASSERT_ZEXT ||
       Hint.getOpcode() == G_ASSERT_SEXT) &&
      Hint.getOperand(2).getImm() == width(Result))
    return Hint.getOpcode() == G_ASSERT_ZEXT ? Zeros : Signs;
  return formsWithoutWrap(MI) & (width(Source) ? kept(Source) : Both);
}

/// The form of the result of \p MI, once its operands are in the forms that it
/// demands, or else in those in which they are kept.
unsigned HighBits::evaluate(const MachineInstr &MI) const {
  auto Of = [&](unsigned Index) { return kept(MI.getOperand(Index).getReg()); };
  switch (MI.getOpcode()) {
  case G_CONSTANT:
    // Widen.cpp extends a constant with zeros, and makes undef a zero.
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
    // A load can extend either way at no cost, so it does what is wanted.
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
    // Zeros in either operand clear the result's bits, the sign bit included.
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
