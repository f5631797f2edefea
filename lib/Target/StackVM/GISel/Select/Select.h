/// \file
/// What the InstructionSelector does in C++, by family. Each function returns
/// false if the machine has no such operation.

#ifndef STACKVM_GISEL_SELECT_SELECT_H
#define STACKVM_GISEL_SELECT_SELECT_H

#include "GISel/RegBank/RegisterBankInfo.h"
#include "Machine/Subtarget.h"
#include "Markers/Markers.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

namespace llvm::StackVM {

/// Selects \p MI as an instruction with the same operands.
inline bool become(MachineInstr &MI, unsigned Opcode) {
  MI.setDesc(MI.getMF()->getSubtarget().getInstrInfo()->get(Opcode));
  return true;
}

/// Selects \p MI as an instruction with the same results, and no operands yet.
inline MachineInstrBuilder replace(MachineInstr &MI, unsigned Opcode) {
  for (unsigned NumDefs = MI.getNumExplicitDefs();
       MI.getNumOperands() != NumDefs;)
    MI.removeOperand(MI.getNumOperands() - 1);
  become(MI, Opcode);
  return {*MI.getMF(), MI};
}

/// The symbol whose address \p Reg is, or null.
inline const GlobalValue *globalIn(Register Reg,
                                   const MachineRegisterInfo &MRI) {
  const MachineInstr &Def = *MRI.getVRegDef(Reg);
  return Def.getOpcode() == G_GLOBAL_VALUE ? Def.getOperand(1).getGlobal()
                                           : nullptr;
}

// Address.cpp

/// Whether the linker knows the address of \p Global, so that it can be an
/// immediate.
bool hasFixedAddress(const GlobalValue &Global, const TargetMachine &TM);

/// Selects \p MI, whose result is \p Offset bytes into \p Global.
bool selectGlobalAddress(MachineInstr &MI, const GlobalValue &Global,
                         int64_t Offset = 0);
bool selectPointerAdd(MachineInstr &MI);

/// Selects an intrinsic that asks about the memory or the thread.
bool selectAddressIntrinsic(GIntrinsic &MI);

// Reference.cpp

/// Selects a null reference, or the cast of a function pointer to a reference.
bool selectReference(MachineInstr &MI);
bool selectReferenceIntrinsic(GIntrinsic &MI);

/// Selects a call of a marker for a global or a reference.
bool selectMarker(MachineInstr &MI, Marker Kind);

/// Makes the indirect call \p MI, whose callee is a `funcref`, use a table.
bool selectReferenceCall(MachineInstr &MI);

// Addressing.cpp

/// The address Base + Symbol + Offset, in which no addition wraps.
struct AddressMode {
  Register Base;
  const GlobalValue *Symbol = nullptr;
  uint64_t Offset = 0;
};

AddressMode matchAddress(Register Address, const MachineRegisterInfo &MRI);

// Vector.cpp

/// Selects a vector instruction that patterns cannot say. Returns false, having
/// changed nothing, for any other.
bool selectVector(MachineInstr &MI);

// InstructionSelector.cpp

std::unique_ptr<InstructionSelector>
createInstructionSelector(const StackVMSubtarget &ST,
                          const StackVMRegisterBankInfo &Banks);

} // namespace llvm::StackVM

#endif
