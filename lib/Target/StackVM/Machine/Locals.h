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

inline const MachineOperand *localOperand(const MachineInstr &MI) {
  return localOperand(const_cast<MachineInstr &>(MI));
}

/// The kinds of DW_OP_WASM_location. A DBG_VALUE holds one, and a number, as a
/// target index.
enum LocationKind : uint8_t { InLocal = 0, OnStack = 2, InRelocatedGlobal = 3 };

/// The operand that names a local, if \p MI is a DBG_VALUE in one.
inline MachineOperand *debugLocalOperand(MachineInstr &MI) {
  if (!MI.isNonListDebugValue())
    return nullptr;
  MachineOperand &Place = MI.getOperand(0);
  return Place.isTargetIndex() && Place.getIndex() == InLocal ? &Place
                                                              : nullptr;
}

/// The local that holds the frame's lowest address from the prologue to the
/// end, if one does.
std::optional<unsigned> frameBaseLocal(const MachineFunction &MF);

struct LocalUsage {
  /// Its place in ValueTypes.
  unsigned Type = 0;
  unsigned Accesses = 0;
};

/// By number, up to the last local that \p MF accesses.
SmallVector<LocalUsage, 32> surveyLocals(MachineFunction &MF);

} // namespace llvm::StackVM

#endif
