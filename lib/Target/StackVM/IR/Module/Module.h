/// \file
/// The steps in this folder that other files call.

#ifndef STACKVM_IR_MODULE_MODULE_H
#define STACKVM_IR_MODULE_MODULE_H

#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

namespace llvm::StackVM {

// Linking.cpp. These must be settled before the linker resolves symbols. Under
// LTO that is before the backend runs, so the middle end calls them too.
// Running one a second time changes nothing.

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

// Hooks.cpp

/// Does the part of insertHooks() that cannot wait for LTO to have run. Returns
/// the hooks that will be called, which it has declared.
SmallVector<GlobalValue *> prepareHooks(Module &M);

// ReferenceVariables.cpp

/// Moves each variable that holds a reference into address space 1. Where that
/// cannot be done it leaves them, for lowerGlobals() to refuse.
void makeGlobalsOfReferences(Module &M);

// Symbols.cpp

inline bool isCallee(const Use &U) {
  const auto *Call = dyn_cast<CallBase>(U.getUser());
  return Call && Call->isCallee(&U);
}

/// Gives \p Wrapper a body that calls \p Callee with its first arguments.
void forward(Function &Wrapper, Function &Callee);

// Threads.cpp

/// Makes \p Variable one for all threads, if it was thread-local.
void dropThreadLocality(GlobalValue &Variable);

} // namespace llvm::StackVM

#endif
