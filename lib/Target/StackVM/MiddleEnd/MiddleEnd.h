/// \file
/// StackVM's part in LLVM's optimiser, which runs before the pipeline does.

#ifndef STACKVM_MIDDLEEND_MIDDLEEND_H
#define STACKVM_MIDDLEEND_MIDDLEEND_H

#include "llvm/IR/Module.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace llvm::StackVM {

/// Adds the passes of Callbacks.cpp to the pipelines that \p Builder makes.
void extendOptimizer(PassBuilder &Builder);

/// Lowers the tests of -fsanitize=cfi-icall, before the linker sees \p M.
void lowerIndirectCallChecks(Module &M);

} // namespace llvm::StackVM

#endif
