/// \file
/// Atomic operations and thread-local storage, and their plain forms where the
/// module cannot have threads.

#ifndef STACKVM_IR_THREADS_H
#define STACKVM_IR_THREADS_H

#include "Machine/Subtarget.h"

namespace llvm::StackVM {

/// Leaves only the atomic operations that the machine has. The others become
/// loops around `cmpxchg`, or calls if they are too wide or not aligned.
void expandAtomics(Module &M, const StackVMSubtarget &ST);

void lowerThreadLocals(Module &M, const StackVMSubtarget &ST);
void lowerAtomic(Instruction &I, const StackVMSubtarget &ST);

} // namespace llvm::StackVM

#endif
