/// \file
/// How StackVM tells the user that it cannot compile something, and how it
/// stops at a fault of its own.

#ifndef STACKVM_SUPPORT_DIAGNOSTICS_H
#define STACKVM_SUPPORT_DIAGNOSTICS_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

/// The plugin is always built with NDEBUG, so `assert` checks nothing.
/// This stops the compiler if \p Condition, which no input can break, is false.
#define STACKVM_INVARIANT(Condition, Message)                                  \
  do {                                                                         \
    if (LLVM_UNLIKELY(!(Condition)))                                           \
      ::llvm::reportFatalInternalError("StackVM: " Message);                   \
  } while (false)

namespace llvm {
class CallBase;
class Function;
class GlobalValue;
} // namespace llvm

namespace llvm::StackVM {

/// Reports an error in \p Symbol. \p Cause should also name the way out. The
/// tool goes on to look for more errors, then fails and keeps no output.
void reportError(const GlobalValue &Symbol, const Twine &Cause);

/// The same for the `asm` statement \p Asm, at its place in the source.
void reportAsmError(const CallBase &Asm, const Twine &Cause);

void reportWarning(const Function &F, const Twine &Cause);

/// The message for when \p What is used without \p Feature.
std::string needsFeature(const Twine &What, StringRef Feature);

/// Reports that \p F cannot be compiled, and leaves it with a body that causes
/// no second error.
void refuseBody(Function &F, const Twine &Cause);

constexpr StringLiteral NoScalableVectors =
    "scalable vectors belong to other machines; give the vector a fixed length";

} // namespace llvm::StackVM

#endif
