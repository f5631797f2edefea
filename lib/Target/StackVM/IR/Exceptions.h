/// \file
/// Exceptions, `setjmp` and `longjmp`.

#ifndef STACKVM_IR_EXCEPTIONS_H
#define STACKVM_IR_EXCEPTIONS_H

#include "Machine/Subtarget.h"

namespace llvm::StackVM {

/// Afterwards the IRTranslator can take every `invoke` that is left.
void lowerExceptions(Module &M, const StackVMSubtarget &ST, TargetMachine &TM);

} // namespace llvm::StackVM

#endif
