/// \file
/// StackVM's part in LLVM's optimiser, which runs before the pipeline does.

#ifndef STACKVM_MIDDLEEND_MIDDLEEND_H
#define STACKVM_MIDDLEEND_MIDDLEEND_H

#include "llvm/IR/Module.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace llvm::StackVM {

void extendOptimizer(PassBuilder &Builder);

void lowerIndirectCallChecks(Module &M);

} // namespace llvm::StackVM

#endif
