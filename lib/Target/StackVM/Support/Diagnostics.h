/// \file
/// How StackVM tells the user that it cannot compile something.

#ifndef STACKVM_SUPPORT_DIAGNOSTICS_H
#define STACKVM_SUPPORT_DIAGNOSTICS_H

namespace llvm {
class CallBase;
class Function;
class GlobalValue;
class Twine;
} // namespace llvm

namespace llvm::StackVM {

/// Reports an error in \p Symbol. \p Cause should also name the way out. The
/// tool goes on to look for more errors, then fails and keeps no output.
void reportError(const GlobalValue &Symbol, const Twine &Cause);

/// The same for the `asm` statement \p Asm, at its place in the source.
void reportAsmError(const CallBase &Asm, const Twine &Cause);

void reportWarning(const Function &F, const Twine &Cause);

} // namespace llvm::StackVM

#endif
