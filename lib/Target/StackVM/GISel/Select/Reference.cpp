/// \file
/// Selects the instructions on references, globals and tables. A global or a
/// table is an immediate, so the operand that names one must be its symbol.

#include "ABI/Variables.h"
#include "GISel/Select/Select.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::StackVM;

bool StackVM::selectReference(MachineInstr &MI) {
  if (MI.getOpcode() == G_ADDRSPACE_CAST) {
    Register Pointer = MI.getOperand(1).getReg();
    return replace(MI, TABLE_GET)
        .addExternalSymbol(
            MI.getMF()->createExternalSymbolName(FunctionTableName))
        .addUse(Pointer);
  }
  switch (typeOf(MI.getOperand(0).getReg(), MI.getMF()->getRegInfo())) {
  case ValType::FUNCREF:
    return replace(MI, REF_NULL_FUNC);
  case ValType::EXTERNREF:
    return replace(MI, REF_NULL_EXTERN);
  default:
    return replace(MI, REF_NULL_EXN);
  }
}

/// Selects an intrinsic whose first \p NumTables operands are tables. They and
/// the references among its values must all have one type.
static bool selectOnTables(GIntrinsic &MI, unsigned Opcode,
                           unsigned NumTables = 1) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  SmallVector<MachineOperand, 5> Operands;
  SmallVector<ValType, 2> Types;
  for (const MachineOperand &Use : MI.all_uses()) {
    if (Operands.size() >= NumTables) {
      Operands.push_back(MachineOperand::CreateReg(Use.getReg(), false));
      continue;
    }
    const GlobalValue *Table = globalIn(Use.getReg(), MRI);
    auto Type = Table
                    ? variableTypeOf(*Table, StackVMSubtarget::of(*MI.getMF()))
                    : std::nullopt;
    if (!Type || !Type->Length)
      return false;
    Operands.push_back(MachineOperand::CreateGA(Table, 0));
    Types.push_back(Type->Type);
  }
  for (const MachineOperand &Operand : MI.operands())
    if (Operand.isReg() && MRI.getType(Operand.getReg()).isPointer())
      Types.push_back(typeOf(Operand.getReg(), MRI));
  return all_equal(Types) && replace(MI, Opcode).add(Operands);
}

bool StackVM::selectReferenceIntrinsic(GIntrinsic &MI) {
  switch (MI.getIntrinsicID()) {
  case Intrinsic::wasm_ref_null_extern:
  case Intrinsic::wasm_ref_null_func:
    return selectReference(MI);
  case Intrinsic::wasm_ref_is_null_extern:
  case Intrinsic::wasm_ref_is_null_func:
    return selectOnTables(MI, REF_IS_NULL, /*NumTables=*/0);
  case Intrinsic::wasm_table_get_externref:
  case Intrinsic::wasm_table_get_funcref:
    return selectOnTables(MI, TABLE_GET);
  case Intrinsic::wasm_table_set_externref:
  case Intrinsic::wasm_table_set_funcref:
    return selectOnTables(MI, TABLE_SET);
  case Intrinsic::wasm_table_grow_externref:
  case Intrinsic::wasm_table_grow_funcref:
    return selectOnTables(MI, TABLE_GROW);
  case Intrinsic::wasm_table_fill_externref:
  case Intrinsic::wasm_table_fill_funcref:
    return selectOnTables(MI, TABLE_FILL);
  case Intrinsic::wasm_table_size:
    return selectOnTables(MI, TABLE_SIZE);
  case Intrinsic::wasm_table_copy:
    return selectOnTables(MI, TABLE_COPY, /*NumTables=*/2);
  default:
    return false;
  }
}

bool StackVM::selectMarker(MachineInstr &MI, Marker Kind) {
  MachineFunction &MF = *MI.getMF();
  Register First = MI.getOperand(MI.getNumExplicitDefs() + 1).getReg(),
           Last = MI.getOperand(MI.getNumOperands() - 1).getReg();
  if (Kind == Marker::RefTest) {
    const char *Type = MF.createExternalSymbolName(
        suffixOf(*MI.getOperand(MI.getNumExplicitDefs()).getGlobal()));
    return replace(MI, REF_TEST).addExternalSymbol(Type).addUse(First);
  }
  const GlobalValue *Global = globalIn(First, MF.getRegInfo());
  if (Kind == Marker::GlobalGet)
    return replace(MI, GLOBAL_GET).addGlobalAddress(Global);
  return replace(MI, GLOBAL_SET).addGlobalAddress(Global).addUse(Last);
}

bool StackVM::selectReferenceCall(MachineInstr &MI) {
  MachineFunction &MF = *MI.getMF();
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  const GlobalValue *Table =
      MF.getFunction().getParent()->getNamedValue(FuncRefCallTableName);
  MachineOperand &Callee = MI.getOperand(MI.getNumOperands() - 1);
  if (!Table || typeOf(Callee.getReg(), MF.getRegInfo()) != ValType::FUNCREF)
    return false;

  Register Slot = MF.getRegInfo().createVirtualRegister(&I32RegClass);
  BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), TII.get(I32_CONST), Slot)
      .addImm(0);
  BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), TII.get(TABLE_SET))
      .addGlobalAddress(Table)
      .addUse(Slot)
      .addUse(Callee.getReg());
  Callee.setReg(Slot);
  MI.addOperand(MachineOperand::CreateGA(Table, 0));
  return true;
}
