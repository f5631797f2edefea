/// \file
/// Runs the real pipeline, damages the code on the way, and hears what the
/// checker says.

#ifndef STACKVM_UNITTESTS_CHECKHARNESS_H
#define STACKVM_UNITTESTS_CHECKHARNESS_H

#include "Check/Checker.h"
#include "Machine/Subtarget.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

namespace llvm::StackVM {

struct Sample {
  /// A module that defines one function.
  StringRef IR;
  StringRef Features = "";
  bool UsesTryTable = false;
};

/// Changes the code at an instruction, or returns false if it does not apply.
using Damage = function_ref<bool(MachineInstr &)>;

/// Damages a fresh compile of \p Code at each instruction where \p Change
/// applies, and returns the complaint, or "", for each. The damage is done just
/// before \p Point, but just after the snapshot of the SSA.
std::vector<std::string> complaints(const Sample &Code, Checkpoint Point,
                                    Damage Change);

/// Expects \p Change to apply, and every complaint to contain \p Words.
void expectCaught(const Sample &Code, Checkpoint Point, StringRef Words,
                  Damage Change);

/// Expects \p Change to apply, and no complaint.
void expectAccepted(const Sample &Code, Checkpoint Point, Damage Change);

inline const MCInstrDesc &describe(const MachineInstr &Near, unsigned Opcode) {
  return Near.getMF()->getSubtarget().getInstrInfo()->get(Opcode);
}

inline MachineInstrBuilder insertBefore(MachineInstr &MI, unsigned Opcode) {
  return BuildMI(*MI.getParent(), MI, DebugLoc(), describe(MI, Opcode));
}

inline MachineRegisterInfo &registersOf(MachineInstr &MI) {
  return MI.getMF()->getRegInfo();
}

/// Damage that gives each instruction with the opcode \p From another.
inline auto replacing(unsigned From, unsigned To) {
  return [=](MachineInstr &MI) {
    if (MI.getOpcode() != From)
      return false;
    MI.setDesc(describe(MI, To));
    return true;
  };
}

/// Damage that erases each instruction with \p Opcode.
inline auto erasing(unsigned Opcode) {
  return [=](MachineInstr &MI) {
    if (MI.getOpcode() != Opcode)
      return false;
    MI.eraseFromParent();
    return true;
  };
}

/// Damage that adds \p Amount to the last immediate of each instruction with
/// one of \p Opcodes, unless that would make it negative.
inline auto adding(int Amount, SmallVector<unsigned> Opcodes) {
  return [=](MachineInstr &MI) {
    if (!is_contained(Opcodes, MI.getOpcode()))
      return false;
    for (MachineOperand &Operand : reverse(MI.operands()))
      if (Operand.isImm()) {
        if (Operand.getImm() + Amount < 0)
          return false;
        Operand.setImm(Operand.getImm() + Amount);
        return true;
      }
    return false;
  };
}

} // namespace llvm::StackVM

#endif
