/// \file
/// References, and the globals and tables that hold them.

#ifndef STACKVM_IR_REFERENCES_H
#define STACKVM_IR_REFERENCES_H

#include "Machine/Subtarget.h"

namespace llvm::StackVM {

void lowerReferences(Module &M, const StackVMSubtarget &ST);

} // namespace llvm::StackVM

#endif
