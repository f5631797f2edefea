/// \file
/// Brings vector IR to the types that the machine has.

#ifndef STACKVM_IR_VECTORS_H
#define STACKVM_IR_VECTORS_H

#include "Machine/Subtarget.h"

namespace llvm::StackVM {

/// Called for the functions in which an instruction has a vector operand or
/// result.
void lowerVectors(Function &F, const StackVMSubtarget &ST, TargetMachine &TM);

} // namespace llvm::StackVM

#endif
