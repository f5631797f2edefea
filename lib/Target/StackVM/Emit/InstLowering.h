/// \file
/// From a MachineInstr to an MCInst. The registers only said which values the
/// instruction finds on the stack and leaves there, so they are dropped.

#ifndef STACKVM_EMIT_INSTLOWERING_H
#define STACKVM_EMIT_INSTLOWERING_H

#include "Emit/Symbols.h"
#include "llvm/MC/MCInst.h"

namespace llvm::StackVM {

MCInst lowerInstruction(const MachineInstr &MI, Symbols &Names);

} // namespace llvm::StackVM

#endif
