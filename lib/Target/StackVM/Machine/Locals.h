/// \file
/// The numbered locals of a function. They are declared nowhere in the MIR:
/// their gets, sets and tees say all there is to know.

#ifndef STACKVM_MACHINE_LOCALS_H
#define STACKVM_MACHINE_LOCALS_H

#include "Machine/ValueTypes.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace llvm::StackVM {

/// The operand of \p MI that numbers a local, or null.
inline MachineOperand *localOperand(MachineInstr &MI) {
  if (MI.getOpcode() == LOCAL_GET || MI.getOpcode() == LOCAL_TEE)
    return &MI.getOperand(1);
  return MI.getOpcode() == LOCAL_SET ? &MI.getOperand(0) : nullptr;
}

struct LocalUsage {
  /// Its place in ValueTypes.
  unsigned Type = 0;
  unsigned Accesses = 0;
};

/// By number, up to the last local that \p MF accesses.
SmallVector<LocalUsage, 32> surveyLocals(MachineFunction &MF);

} // namespace llvm::StackVM

#endif
