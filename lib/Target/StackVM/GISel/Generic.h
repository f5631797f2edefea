/// \file
/// Small tools for generic instructions that several stages share.

#ifndef STACKVM_GISEL_GENERIC_H
#define STACKVM_GISEL_GENERIC_H

#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

namespace llvm::StackVM {

constexpr LLT S1 = LLT::scalar(1), S8 = LLT::scalar(8), S16 = LLT::scalar(16),
              S32 = LLT::scalar(32), S64 = LLT::scalar(64),
              S128 = LLT::scalar(128);

/// The type that holds a scalar of \p Bits: s32, s64, or a power of two that
/// the Legalizer splits into s64.
inline LLT containerFor(unsigned Bits) {
  return LLT::scalar(std::max(32U, bit_ceil(Bits)));
}

/// The value of \p Reg if a G_CONSTANT defines it.
inline const APInt *constantOf(Register Reg, const MachineRegisterInfo &MRI) {
  const MachineInstr *Def = MRI.getVRegDef(Reg);
  if (Def->getOpcode() != TargetOpcode::G_CONSTANT)
    return nullptr;
  return &Def->getOperand(1).getCImm()->getValue();
}

/// Builds the address \p Offset bytes into the object at \p Base.
inline Register buildFieldAddress(MachineIRBuilder &B, Register Base,
                                  uint64_t Offset) {
  Register Address;
  LLT OffsetType = LLT::scalar(B.getMRI()->getType(Base).getSizeInBits());
  B.materializeObjectPtrOffset(Address, Base, OffsetType, Offset);
  return Address;
}

/// Whether \p MI only gives its operand another name.
bool isPlainCopy(const MachineInstr &MI, const MachineRegisterInfo &MRI);

/// \p MI as MIR, for a message.
std::string describe(const MachineInstr &MI);

} // namespace llvm::StackVM

#endif
