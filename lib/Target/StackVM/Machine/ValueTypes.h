/// \file
/// The machine's value types, and the register classes that stand for them.

#ifndef STACKVM_MACHINE_VALUETYPES_H
#define STACKVM_MACHINE_VALUETYPES_H

#include "Machine/RegisterInfo.h"
#include "llvm/BinaryFormat/Wasm.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

namespace llvm::StackVM {

using wasm::ValType;

struct ValueTypeInfo {
  ValType Type;
  const TargetRegisterClass *Class;
  /// Its letter in spellTypes().
  char Letter;
};

/// Every value type, in the order in which locals are declared.
inline constexpr ValueTypeInfo ValueTypes[] = {
    {ValType::I32, &I32RegClass, 'i'},
    {ValType::I64, &I64RegClass, 'I'},
    {ValType::F32, &F32RegClass, 'f'},
    {ValType::F64, &F64RegClass, 'F'},
    {ValType::V128, &V128RegClass, 'v'},
    {ValType::FUNCREF, &FUNCREFRegClass, 'c'},
    {ValType::EXTERNREF, &EXTERNREFRegClass, 'e'},
    {ValType::EXNREF, &EXNREFRegClass, 'x'},
};
constexpr unsigned NumValueTypes = std::size(ValueTypes);

/// The address spaces of IR's pointers to wasm globals and tables, and of the
/// pointers that stand for references.
enum AddressSpace : uint8_t {
  VariableSpace = 1,
  ExternRefSpace = 10,
  FuncRefSpace = 20,
  ExnRefSpace = 30
};

/// The type of reference that a pointer into \p Space is, if it is one.
inline std::optional<ValType> referenceTypeOf(unsigned Space) {
  switch (Space) {
  case ExternRefSpace:
    return ValType::EXTERNREF;
  case FuncRefSpace:
    return ValType::FUNCREF;
  case ExnRefSpace:
    return ValType::EXNREF;
  default:
    return std::nullopt;
  }
}

/// The place in ValueTypes of the type of a selected register.
inline unsigned typeIndexOf(Register Reg, const MachineRegisterInfo &MRI) {
  const TargetRegisterClass *Class = MRI.getRegClass(Reg);
  unsigned Index = 0;
  while (ValueTypes[Index].Class != Class)
    ++Index;
  return Index;
}

inline ValType typeOf(Register Reg, const MachineRegisterInfo &MRI) {
  return ValueTypes[typeIndexOf(Reg, MRI)].Type;
}

inline const ValueTypeInfo &infoOf(ValType Type) {
  return *find_if(ValueTypes,
                  [&](const ValueTypeInfo &Info) { return Info.Type == Type; });
}

/// The last operand of a generic call or return: a letter for each def, a dot,
/// and a letter for each argument.
MachineOperand spellTypes(MachineFunction &MF, ArrayRef<ValType> Defs,
                          ArrayRef<ValType> Arguments);

/// Whether \p MI is one of the generic instructions that end in spellTypes().
bool spellsTypes(const MachineInstr &MI);

/// The type that such an instruction gives to the def or argument \p Index.
/// \p NumDefs is the instruction's, which takes a scan to find.
ValType spelledType(const MachineInstr &MI, unsigned NumDefs, unsigned Index);

/// The text of spellTypes().
SmallString<16> lettersOf(ArrayRef<ValType> Defs, ArrayRef<ValType> Arguments);

/// A `bfloat` is the high half of a float, and travels as that float.
constexpr unsigned BFloatShift = 16;

} // namespace llvm::StackVM

#endif
