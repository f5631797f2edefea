#include "Machine/ValueTypes.h"
#include "Support/Diagnostics.h"
#include "llvm/ADT/SmallString.h"

using namespace llvm;
using namespace llvm::StackVM;

SmallString<16> StackVM::lettersOf(ArrayRef<ValType> Defs,
                                   ArrayRef<ValType> Arguments) {
  SmallString<16> Letters;
  for (ValType Type : Defs)
    Letters += infoOf(Type).Letter;
  Letters += '.';
  for (ValType Type : Arguments)
    Letters += infoOf(Type).Letter;
  return Letters;
}

MachineOperand StackVM::spellTypes(MachineFunction &MF, ArrayRef<ValType> Defs,
                                   ArrayRef<ValType> Arguments) {
  return MachineOperand::CreateES(
      MF.createExternalSymbolName(lettersOf(Defs, Arguments)));
}

bool StackVM::spellsTypes(const MachineInstr &MI) {
  return is_contained(
      {G_STACKVM_ARGS, G_STACKVM_CALL, G_STACKVM_TAIL_CALL, G_STACKVM_RETURN},
      MI.getOpcode());
}

ValType StackVM::spelledType(const MachineInstr &MI, unsigned NumDefs,
                             unsigned Index) {
  // In a call, the dot lines up with the callee.
  if (Index >= NumDefs && !MI.isCall())
    ++Index;
  char Letter = MI.getOperand(MI.getNumOperands() - 1).getSymbolName()[Index];
  const ValueTypeInfo *Info = find_if(
      ValueTypes, [&](const ValueTypeInfo &I) { return I.Letter == Letter; });
  STACKVM_INVARIANT(Info != std::end(ValueTypes), "an operand without a type");
  return Info->Type;
}
