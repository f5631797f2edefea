/// \file
/// The plugin is always built with NDEBUG, so `assert` checks nothing.

#ifndef STACKVM_SUPPORT_INVARIANT_H
#define STACKVM_SUPPORT_INVARIANT_H

#include "llvm/Support/Compiler.h"
#include "llvm/Support/ErrorHandling.h"

/// Stops the compiler if \p Condition, which no input can break, is false.
#define STACKVM_INVARIANT(Condition, Message)                                  \
  do {                                                                         \
    if (LLVM_UNLIKELY(!(Condition)))                                           \
      ::llvm::reportFatalInternalError("StackVM: " Message);                   \
  } while (false)

#endif
