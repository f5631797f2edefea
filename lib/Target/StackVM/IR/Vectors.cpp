#include "IR/Vectors.h"

void llvm::StackVM::lowerVectors(Function &, const StackVMSubtarget &,
                                 TargetMachine &) {}
