/// \file
/// Finds the part of an address that fits in the offset of an access.

#ifndef STACKVM_GISEL_SELECT_ADDRESSING_H
#define STACKVM_GISEL_SELECT_ADDRESSING_H

#include "llvm/CodeGen/MachineRegisterInfo.h"

namespace llvm::StackVM {

/// The address Base + Symbol + Offset, in which no addition wraps.
struct AddressMode {
  Register Base;
  const GlobalValue *Symbol = nullptr;
  uint64_t Offset = 0;
};

AddressMode matchAddress(Register Address, const MachineRegisterInfo &MRI);

} // namespace llvm::StackVM

#endif
