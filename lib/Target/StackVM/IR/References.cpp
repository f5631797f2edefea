#include "IR/References.h"

void llvm::StackVM::lowerReferences(Module &, const StackVMSubtarget &) {}
