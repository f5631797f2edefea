/// \file
/// Questions about selected instructions.

#ifndef STACKVM_MACHINE_INSTRINFO_H
#define STACKVM_MACHINE_INSTRINFO_H

#include "Machine/RegisterInfo.h"
#include "Support/Effect.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include <optional>

#define GET_INSTRINFO_HEADER
#include "StackVMGenInstrInfo.inc"

namespace llvm::StackVM {

/// Leaves analyzeBranch unimplemented: no pass of LLVM's edits the graph.
class StackVMInstrInfo final : public StackVMGenInstrInfo {
public:
  StackVMInstrInfo(const TargetSubtargetInfo &STI,
                   const TargetRegisterInfo &TRI)
      : StackVMGenInstrInfo(STI, TRI) {}

  // An operand's target flags are one Specifier, which MIR spells by name.
  std::pair<unsigned, unsigned>
  decomposeMachineOperandsTargetFlags(unsigned Flags) const override {
    return {Flags, 0};
  }
  ArrayRef<std::pair<unsigned, const char *>>
  getSerializableDirectMachineOperandTargetFlags() const override;
  ArrayRef<std::pair<int, const char *>>
  getSerializableTargetIndices() const override;
};

/// What \p MI may not be moved across.
Effect effectOf(const MachineInstr &MI);

/// Phis, parameters and undefined values are in locals from the start, and a
/// constant is made at each use, so none of these is an operation.
inline bool isStackOperation(const MachineInstr &MI) {
  return !MI.isPHI() && !MI.isMoveImmediate() && !MI.isMetaInstruction() &&
         MI.getOpcode() != ARGS;
}

/// The comparison that is true exactly when \p Opcode is false.
std::optional<unsigned> invertedOpcode(unsigned Opcode);

/// The operation that gives the result of \p Desc, which commutes or compares,
/// with its operands swapped.
unsigned swappedOpcode(const MCInstrDesc &Desc);

/// The bytes that the constant \p MI takes in a linked module, or likely does.
unsigned constantSize(const MachineInstr &MI);

} // namespace llvm::StackVM

#endif
