/// \file
/// The functions that attributes ask the code generator to call.

#ifndef STACKVM_IR_MODULE_HOOKS_H
#define STACKVM_IR_MODULE_HOOKS_H

#include "llvm/IR/Module.h"

namespace llvm::StackVM {

/// Does the part of insertHooks() that cannot wait for LTO to have run. Returns
/// the hooks that will be called, which it has declared.
SmallVector<GlobalValue *> prepareHooks(Module &M);

} // namespace llvm::StackVM

#endif
