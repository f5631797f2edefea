/// \file
/// Finds the part of an address that fits in the offset of an access.

#include "GISel/Generic.h"
#include "GISel/Select/Select.h"
#include "MCTargetDesc/MCTargetDesc.h"
#include "llvm/IR/GlobalVariable.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Longer chains of additions are not followed, to keep the time linear.
constexpr unsigned MaxSteps = 8;

/// No object is this near to the end of memory.
constexpr uint64_t SafeDistance = 1 << 16;

/// The variable whose address \p Reg is, if an offset can name it.
static const GlobalVariable *variableIn(Register Reg,
                                        const MachineRegisterInfo &MRI) {
  const auto *Variable = dyn_cast_or_null<GlobalVariable>(globalIn(Reg, MRI));
  return Variable && hasFixedAddress(*Variable, MRI.getMF().getTarget())
             ? Variable
             : nullptr;
}

/// Whether \p Add, whose second operand is \p Amount, cannot wrap.
static bool cannotWrap(const MachineInstr &Add, const APInt &Amount,
                       const MachineRegisterInfo &MRI) {
  if (Add.getOpcode() == G_OR)
    return Add.getFlag(MachineInstr::Disjoint);
  if (Add.getFlag(MachineInstr::NoUWrap) ||
      Add.getFlag(MachineInstr::NoUSWrap) ||
      Add.getFlag(MachineInstr::InBounds))
    return true;
  unsigned Base = MRI.getVRegDef(Add.getOperand(1).getReg())->getOpcode();
  return (Base == G_FRAME_INDEX || Base == G_GLOBAL_VALUE) &&
         Amount.ult(SafeDistance);
}

/// Whether \p Add moves forward from the start of \p Variable.
static bool indexesForward(const MachineInstr &Add,
                           const GlobalVariable &Variable) {
  if (Add.getFlag(MachineInstr::NoUWrap))
    return true;
  // A variable of no size may be a marker that the linker puts after others.
  Type *T = Variable.getValueType();
  return Add.getFlag(MachineInstr::InBounds) && T->isSized() &&
         !T->isEmptyTy() && !Variable.isDeclaration();
}

AddressMode StackVM::matchAddress(Register Address,
                                  const MachineRegisterInfo &MRI) {
  // An offset is unsigned and does not wrap, so only such additions may fold.
  AddressMode Mode{Address};
  for (unsigned Step = 0; Step != MaxSteps; ++Step) {
    const MachineInstr &Def = *MRI.getVRegDef(Mode.Base);
    if (Def.getOpcode() == G_INTTOPTR || Def.getOpcode() == G_PTRTOINT) {
      Mode.Base = Def.getOperand(1).getReg();
      continue;
    }
    if (!is_contained({G_PTR_ADD, G_ADD, G_OR}, Def.getOpcode()))
      break;
    auto [Sum, Left, Right] = Def.getFirst3Regs();
    if (const APInt *Amount = constantOf(Right, MRI)) {
      if (!Amount->isIntN(31) || !cannotWrap(Def, *Amount, MRI) ||
          !isUInt<31>(Mode.Offset + Amount->getZExtValue()))
        break;
      Mode.Offset += Amount->getZExtValue();
      Mode.Base = Left;
    } else if (const GlobalVariable *Variable = variableIn(Left, MRI);
               Variable && !Mode.Symbol && indexesForward(Def, *Variable)) {
      Mode.Symbol = Variable;
      Mode.Base = Right;
    } else {
      break;
    }
  }
  return Mode;
}
