/// \file
/// StackVM's part in LLVM's optimiser, which runs before the pipeline does.

#ifndef STACKVM_OPTIMIZER_OPTIMIZER_H
#define STACKVM_OPTIMIZER_OPTIMIZER_H

#include "llvm/IR/Module.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace llvm::StackVM {

void extendOptimizer(PassBuilder &Builder);

void lowerIndirectCallChecks(Module &M);

} // namespace llvm::StackVM

#endif
