/// \file
/// Exceptions, `setjmp` and `longjmp`.

#ifndef STACKVM_IR_EXCEPTIONS_H
#define STACKVM_IR_EXCEPTIONS_H

#include "Machine/Subtarget.h"

namespace llvm::StackVM {

/// Leaves no `invoke` and no pad. Adds the exception-handling feature if the
/// module now needs it.
void lowerExceptions(Module &M, TargetMachine &TM);

} // namespace llvm::StackVM

#endif
