/// \file
/// Atomic operations and thread-local storage, and their plain forms where the
/// module cannot have threads.

#ifndef STACKVM_IR_THREADS_H
#define STACKVM_IR_THREADS_H

#include "Machine/Subtarget.h"

namespace llvm::StackVM {

void lowerThreadLocals(Module &M, const StackVMSubtarget &ST);
void lowerAtomic(Instruction &I, const StackVMSubtarget &ST);

} // namespace llvm::StackVM

#endif
