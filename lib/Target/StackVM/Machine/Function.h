/// \file
/// What passes of every stage ask of, or do to, a machine function: whether it
/// is optimised, how to refuse it, and how to erase its instructions.

#ifndef STACKVM_MACHINE_FUNCTION_H
#define STACKVM_MACHINE_FUNCTION_H

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Target/TargetMachine.h"

namespace llvm::StackVM {

/// False at -O0 and for `optnone` functions.
inline bool isOptimized(const MachineFunction &MF) {
  return MF.getTarget().getOptLevel() != CodeGenOptLevel::None &&
         !MF.getFunction().hasOptNone();
}

/// Whether branch hints can reach an engine. Emscripten rewrites every module,
/// and would leave them behind.
inline bool takesHints(const TargetMachine &TM) {
  return !TM.getTargetTriple().isOSEmscripten();
}

/// Reports that \p MF cannot be compiled, and leaves it with a body that the
/// remaining passes take without complaint.
void refuse(MachineFunction &MF, const Twine &Cause);

/// The same when the caller has reported the cause.
void discardBody(MachineFunction &MF);

/// Makes the users of the one result of \p MI use \p Value, and erases \p MI.
inline void replaceWithValue(MachineInstr &MI, Register Value) {
  MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  Register Result = MI.getOperand(0).getReg();
  MI.eraseFromParent();
  MRI.replaceRegWith(Result, Value);
}

/// Whether \p MI does nothing but compute results that nothing uses.
bool isDead(const MachineInstr &MI, const MachineRegisterInfo &MRI);

/// Erases \p MI, whose results only debug values may still use.
void eraseDead(MachineInstr &MI, MachineRegisterInfo &MRI);

} // namespace llvm::StackVM

#endif
