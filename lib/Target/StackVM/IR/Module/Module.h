/// \file
/// What must be settled before the linker resolves symbols. Under LTO that is
/// before the backend runs, so the optimiser calls these too. Running one a
/// second time changes nothing.

#ifndef STACKVM_IR_MODULE_MODULE_H
#define STACKVM_IR_MODULE_MODULE_H

#include "llvm/IR/Module.h"

namespace llvm::StackVM {

/// The C library calls `int __main_argc_argv(int, char **)`. Adds that function
/// for a `main` of any other type, such as one that takes the environment.
void adaptMain(Module &M);

/// The object format has no common symbols, so each becomes a weak one. The
/// linker keeps the first of those, which need not be the largest. So each gets
/// a witness, a strong symbol in a COMDAT that is named for the layout:
///
///   @v = common global [4 x i32]   =>   @v = weak global [4 x i32]
///                                       @v.common = i8, comdat($v.common.16.4)
///
/// Witnesses that agree fold into one. If they differ, a plain linker reports a
/// duplicate symbol, and StackVM's reads the names and adds a large enough `v`.
void weakenCommonSymbols(Module &M);

} // namespace llvm::StackVM

#endif
