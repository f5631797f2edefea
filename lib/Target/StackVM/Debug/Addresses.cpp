/// \file
/// Describes an address as a base and an offset.
///
/// Accesses absorb offsets, so the address itself is seldom computed.
///
///   %o = G_FRAME_INDEX %stack.0           DBG_VALUE %stack.0, !p, (+ 4)
///   %a = G_PTR_ADD %o, 4            =>    and, once the object lies at 16,
///   DBG_VALUE %a, !p, ()                  DBG_VALUE %base, !p, (+ 16, + 4)
///
/// The first step is a pass, which expects generic instructions and changes
/// only DBG_VALUEs. It leaves none indirect: the expression does the load. The
/// second step is part of stackvm-frame.

#include "Debug/Debug.h"
#include "Debug/DebugValues.h"
#include "MCTargetDesc/MCTargetDesc.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;
using namespace llvm::StackVM;
using namespace llvm::MIPatternMatch;

/// Bounds the time that one DBG_VALUE takes.
constexpr unsigned MaxStepsToBase = 8;

/// The offset of an object that nothing uses, which gets no slot.
constexpr int64_t NoSlot = -1;

static void setExpression(MachineInstr &MI, const DIExpression *Expression) {
  MI.getDebugExpressionOp().setMetadata(Expression);
}

static void addOffset(MachineInstr &MI, int64_t Offset) {
  if (Offset)
    setExpression(MI, DIExpression::prepend(MI.getDebugExpression(),
                                            DIExpression::ApplyOffset, Offset));
}

static void makeDirect(MachineInstr &MI) {
  if (!MI.isDebugOffsetImm())
    return;
  const MachineOperand &Place = MI.getOperand(0);
  const DIExpression *Expression = MI.getDebugExpression();
  // The IRTranslator took a stack object's load from the front.
  if (Place.isFI())
    setExpression(MI,
                  DIExpression::prepend(Expression, DIExpression::DerefBefore));
  else if (Place.isReg() && Place.getReg())
    setExpression(MI, DIExpression::append(Expression, dwarf::DW_OP_deref));
  MI.getDebugOffset().ChangeToRegister(Register(), /*isDef=*/false);
}

static bool isOnlyAccessed(Register Address, const MachineRegisterInfo &MRI) {
  return all_of(MRI.use_nodbg_instructions(Address), [&](MachineInstr &User) {
    const auto *Access = dyn_cast<GLoadStore>(&User);
    return Access && Access->getPointerReg() == Address;
  });
}

static void describeByBase(MachineInstr &MI, const MachineRegisterInfo &MRI) {
  MachineOperand &Place = MI.getOperand(0);
  if (!Place.isReg() || !Place.getReg() || MRI.def_empty(Place.getReg()))
    return;
  Register Base = Place.getReg();
  int64_t Offset = 0;
  for (unsigned Step = 0; Step != MaxStepsToBase; ++Step) {
    Register Inner;
    int64_t Added = 0;
    if (!mi_match(Base, MRI, m_GPtrAdd(m_Reg(Inner), m_ICst(Added))) ||
        !isInt<32>(Added))
      break;
    Base = Inner;
    Offset += Added;
  }
  if (const MachineInstr &Def = *MRI.getVRegDef(Base);
      Def.getOpcode() == TargetOpcode::G_FRAME_INDEX)
    Place.ChangeToFrameIndex(Def.getOperand(1).getIndex());
  else if (Base != Place.getReg() && isOnlyAccessed(Place.getReg(), MRI))
    Place.setReg(Base);
  else
    return;
  addOffset(MI, Offset);
}

void StackVM::describeAddresses(MachineFunction &MF) {
  if (!hasVariables(MF))
    return;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.isNonListDebugValue()) {
        makeDirect(MI);
        describeByBase(MI, MF.getRegInfo());
      }
}

void StackVM::describeFrame(MachineFunction &MF,
                            void (&LowerFrame)(MachineFunction &)) {
  if (!hasVariables(MF))
    return LowerFrame(MF);
  for (int Object : seq(MF.getFrameInfo().getObjectIndexEnd()))
    MF.getFrameInfo().setObjectOffset(Object, NoSlot);

  LowerFrame(MF);

  Register Base;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (MI.getFlag(MachineInstr::FrameSetup))
        Base = MI.getOperand(0).getReg();
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  auto HasSlot = [&](int Object) {
    return Base && MFI.getObjectOffset(Object) != NoSlot;
  };
  erase_if(MF.getVariableDbgInfo(), [&](const auto &Variable) {
    return !Variable.inStackSlot() || !HasSlot(Variable.getStackSlot());
  });
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (!MI.isNonListDebugValue() || !MI.getOperand(0).isFI())
        continue;
      int Object = MI.getOperand(0).getIndex();
      if (HasSlot(Object))
        addOffset(MI, MFI.getObjectOffset(Object));
      MI.getOperand(0).ChangeToRegister(HasSlot(Object) ? Base : Register(),
                                        /*isDef=*/false);
    }

  // Parameters have their values during the prologue too. It has no source
  // position, and neither have constants.
  hoistDebugValues(MF.front(), [](const MachineInstr &MI) {
    return MI.getOpcode() != ARGS && !MI.getDebugLoc() &&
           (!MI.mayStore() || MI.getOpcode() == GLOBAL_SET) && !MI.isCall();
  });
}
